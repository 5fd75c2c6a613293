#include "simulation/physics/dynamics_world.hpp"

#include <algorithm>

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

}  // namespace

StaggeredDispatcher::StaggeredDispatcher(btCollisionConfiguration& configuration)
    : btCollisionDispatcher(&configuration) {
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
