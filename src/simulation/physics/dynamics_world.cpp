#include "simulation/physics/dynamics_world.hpp"

#include <algorithm>
#include <utility>

#include "simulation/physics/rigid_body.hpp"

namespace kerf {
namespace {

// Returns a limit on the speed of any point of one body against the other.
btScalar relative_speed(const btRigidBody& a, const btRigidBody& b) {
    const auto rim_speed = [](const btRigidBody& body) {
        return body.isActive() ? body.getAngularVelocity().length() * radius_of(body) : 0.0F;
    };
    return a.getLinearVelocity().distance(b.getLinearVelocity()) + rim_speed(a) + rim_speed(b);
}

struct BodyCollector : btBroadphaseAabbCallback {
    std::vector<const btCollisionObject*> found;

    bool process(const btBroadphaseProxy* proxy) override {
        found.push_back(static_cast<const btCollisionObject*>(proxy->m_clientObject));
        return true;
    }
};

}  // namespace

StaggeredDispatcher::StaggeredDispatcher(btCollisionConfiguration& configuration)
    : ParkingDispatcher(&configuration) {
    setNearCallback(process_pair);
}

void StaggeredDispatcher::dispatchAllCollisionPairs(btOverlappingPairCache* pairs,
                                                    const btDispatcherInfo& info, btDispatcher* dispatcher) {
    ++step_;
    btCollisionDispatcher::dispatchAllCollisionPairs(pairs, info, dispatcher);
}

void StaggeredDispatcher::process_pair(btBroadphasePair& pair, btCollisionDispatcher& dispatcher,
                                       const btDispatcherInfo& info) {
    // Between two searches a pair moves about this far, and at most this many steps pass.
    constexpr btScalar kStride = 2.0F * kMillimetre;
    constexpr btScalar kLongestInterval = 4.0F;
    auto& self = static_cast<StaggeredDispatcher&>(dispatcher);
    const auto& a = *static_cast<const btRigidBody*>(pair.m_pProxy0->m_clientObject);
    const auto& b = *static_cast<const btRigidBody*>(pair.m_pProxy1->m_clientObject);
    if (!a.isActive() && !b.isActive()) return;
    const auto interval = static_cast<unsigned>(std::clamp(
        kStride / (relative_speed(a, b) * info.m_timeStep + SIMD_EPSILON), 1.0F, kLongestInterval));
    // Each pair has its own phase, which spreads the work evenly over the steps.
    const auto phase = static_cast<unsigned>(pair.m_pProxy0->getUid() + pair.m_pProxy1->getUid());
    if (pair.m_algorithm == nullptr || (self.step_ + phase) % interval == 0)
        return defaultNearCallback(pair, dispatcher, info);
    self.manifolds_.resizeNoInitialize(0);
    pair.m_algorithm->getAllContactManifolds(self.manifolds_);
    for (int k = 0; k < self.manifolds_.size(); ++k) {
        btPersistentManifold& manifold = *self.manifolds_[k];
        manifold.refreshContactPoints(manifold.getBody0()->getWorldTransform(),
                                      manifold.getBody1()->getWorldTransform());
    }
}

DynamicsWorld::DynamicsWorld(ParkingDispatcher& dispatcher, btDbvtBroadphase& broadphase,
                             btConstraintSolver& solver, btCollisionConfiguration& configuration)
    : btDiscreteDynamicsWorld(&dispatcher, &broadphase, &solver, &configuration),
      broadphase_(&broadphase),
      parked_(*broadphase.getOverlappingPairCache(), dispatcher) {}

void DynamicsWorld::unlist(btRigidBody& body) {
    const int index = body.getWorldArrayIndex();
    if (index < 0) return;
    m_collisionObjects[index] = m_collisionObjects[m_collisionObjects.size() - 1];
    m_collisionObjects[index]->setWorldArrayIndex(index);
    m_collisionObjects.pop_back();
    body.setWorldArrayIndex(-1);
    m_nonStaticRigidBodies.remove(&body);
}

void DynamicsWorld::suspend(btRigidBody& body) {
    unlist(body);
    // Each step gives these values to the static bodies in the list. They mean that the body is in no island,
    // and has no place in the solver.
    body.setIslandTag(-1);
    body.setCompanionId(-2);
    has_pairs_to_park_ = true;
}

void DynamicsWorld::resume(btRigidBody& body) {
    body.setWorldArrayIndex(m_collisionObjects.size());
    m_collisionObjects.push_back(&body);
    m_nonStaticRigidBodies.push_back(&body);
    body.setGravity(m_gravity);
    btBroadphaseProxy& proxy = *body.getBroadphaseHandle();
    parked_.restore(proxy);
    // Pairs without contacts were not stored, so the broadphase must find them again.
    broadphase_->setAabbForceUpdate(&proxy, proxy.m_aabbMin, proxy.m_aabbMax, m_dispatcher1);
}

void DynamicsWorld::removeRigidBody(btRigidBody* body) {
    unlist(*body);
    parked_.discard(*body->getBroadphaseHandle());
    broadphase_->destroyProxy(body->getBroadphaseHandle(), m_dispatcher1);
    body->setBroadphaseHandle(nullptr);
}

void DynamicsWorld::remove_all_pairs() {
    releasePredictiveContacts();
    btOverlappingPairCache& cache = *getPairCache();
    const btBroadphasePairArray& pairs = cache.getOverlappingPairArray();
    for (int k = pairs.size() - 1; k >= 0; --k)
        cache.removeOverlappingPair(pairs[k].m_pProxy0, pairs[k].m_pProxy1, m_dispatcher1);
}

std::vector<btRigidBody*> DynamicsWorld::movable_bodies() const {
    if (m_nonStaticRigidBodies.size() == 0) return {};
    return {&m_nonStaticRigidBodies[0], &m_nonStaticRigidBodies[0] + m_nonStaticRigidBodies.size()};
}

std::vector<const btCollisionObject*> DynamicsWorld::bodies_in(const btVector3& low,
                                                               const btVector3& high) const {
    BodyCollector collector;
    broadphase_->aabbTest(low, high, collector);
    return std::move(collector.found);
}

void DynamicsWorld::computeOverlappingPairs() {
    if (std::exchange(has_pairs_to_park_, false)) parked_.park_static_pairs();
    btDiscreteDynamicsWorld::computeOverlappingPairs();
}

// Bullet pads each box by the distance at which contacts break, which is the width of a small piece.
void DynamicsWorld::updateAabbs() {
    for (int k = 0; k < m_collisionObjects.size(); ++k) {
        btRigidBody& body = *btRigidBody::upcast(m_collisionObjects[k]);
        if (!body.isActive()) continue;
        btVector3 low;
        btVector3 high;
        body.getAabb(low, high);
        const btVector3 padding = body.getLinearVelocity().absolute() * static_cast<btScalar>(kStepSeconds) +
                                  btVector3(1, 1, 1) * 0.5F * kMillimetre;
        m_broadphasePairCache->setAabb(body.getBroadphaseHandle(), low - padding, high + padding,
                                       m_dispatcher1);
    }
}

void DynamicsWorld::calculateSimulationIslands() {
    on_contacts_found();
    btDiscreteDynamicsWorld::calculateSimulationIslands();
}

}  // namespace kerf
