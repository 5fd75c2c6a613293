#include "simulation/physics/parked_pairs.hpp"

namespace kerf {
namespace {

bool are_both_static(const btBroadphaseProxy& a, const btBroadphaseProxy& b) {
    return static_cast<const btCollisionObject*>(a.m_clientObject)->isStaticObject() &&
           static_cast<const btCollisionObject*>(b.m_clientObject)->isStaticObject();
}

bool has_contacts(const btManifoldArray& manifolds) {
    for (int k = 0; k < manifolds.size(); ++k) {
        if (manifolds[k]->getNumContacts() > 0) return true;
    }
    return false;
}

}  // namespace

// Bullet keeps each manifold's place in the list in its member m_index1a.
void ParkingDispatcher::unlist(btPersistentManifold& manifold) {
    btPersistentManifold* last = m_manifoldsPtr[m_manifoldsPtr.size() - 1];
    last->m_index1a = manifold.m_index1a;
    m_manifoldsPtr[manifold.m_index1a] = last;
    m_manifoldsPtr.pop_back();
}

void ParkingDispatcher::list(btPersistentManifold& manifold) {
    manifold.m_index1a = m_manifoldsPtr.size();
    m_manifoldsPtr.push_back(&manifold);
}

ParkedPairs::ParkedPairs(btOverlappingPairCache& cache, ParkingDispatcher& dispatcher)
    : cache_(&cache), dispatcher_(&dispatcher) {
    cache.setOverlapFilterCallback(this);
}

ParkedPairs::~ParkedPairs() {
    cache_->setOverlapFilterCallback(nullptr);
}

// A filter replaces Bullet's own test of groups and masks, so that test is repeated here.
bool ParkedPairs::needBroadphaseCollision(btBroadphaseProxy* a, btBroadphaseProxy* b) const {
    return (a->m_collisionFilterGroup & b->m_collisionFilterMask) != 0 &&
           (b->m_collisionFilterGroup & a->m_collisionFilterMask) != 0 && !are_both_static(*a, *b);
}

btManifoldArray& ParkedPairs::manifolds_of(const btBroadphasePair& pair) {
    manifolds_.resizeNoInitialize(0);
    if (pair.m_algorithm != nullptr) pair.m_algorithm->getAllContactManifolds(manifolds_);
    return manifolds_;
}

void ParkedPairs::park(btBroadphasePair& pair) {
    const btManifoldArray& manifolds = manifolds_of(pair);
    if (has_contacts(manifolds)) {
        for (int k = 0; k < manifolds.size(); ++k) dispatcher_->unlist(*manifolds[k]);
        pairs_.try_emplace({pair.m_pProxy0->getUid(), pair.m_pProxy1->getUid()}, pair);
        pairs_.try_emplace({pair.m_pProxy1->getUid(), pair.m_pProxy0->getUid()}, pair);
        pair.m_algorithm = nullptr;  // The cache would destroy the algorithm, which owns the manifolds.
    }
    cache_->removeOverlappingPair(pair.m_pProxy0, pair.m_pProxy1, dispatcher_);
}

// The loop runs backwards because the cache fills each gap with its last pair.
void ParkedPairs::park_static_pairs() {
    btBroadphasePairArray& pairs = cache_->getOverlappingPairArray();
    for (int k = pairs.size() - 1; k >= 0; --k) {
        if (are_both_static(*pairs[k].m_pProxy0, *pairs[k].m_pProxy1)) park(pairs[k]);
    }
}

std::vector<btBroadphasePair> ParkedPairs::take(int uid) {
    std::vector<btBroadphasePair> taken;
    auto entry = pairs_.lower_bound({uid, 0});
    while (entry != pairs_.end() && entry->first.first == uid) {
        btManifoldArray& manifolds = manifolds_of(taken.emplace_back(entry->second));
        for (int k = 0; k < manifolds.size(); ++k) dispatcher_->list(*manifolds[k]);
        pairs_.erase({entry->first.second, uid});
        entry = pairs_.erase(entry);
    }
    return taken;
}

void ParkedPairs::restore(const btBroadphaseProxy& proxy) {
    for (const btBroadphasePair& pair : take(proxy.getUid()))
        cache_->addOverlappingPair(pair.m_pProxy0, pair.m_pProxy1)->m_algorithm = pair.m_algorithm;
}

void ParkedPairs::discard(const btBroadphaseProxy& proxy) {
    for (btBroadphasePair& pair : take(proxy.getUid())) cache_->cleanOverlappingPair(pair, dispatcher_);
}

}  // namespace kerf
