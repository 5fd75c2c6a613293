// Bullet's world, adapted to heaps of small pieces. Most of a step goes into finding contacts, so that is
// done less, and sleeping bodies are left out of it altogether.
#pragma once

#include <btBulletDynamicsCommon.h>
#include <functional>
#include <vector>

#include "simulation/physics/parked_pairs.hpp"

namespace kerf {

/// Searches a pair of bodies for new contacts less often the slower they move against each other. In between,
/// the contacts that are known move along with the bodies.
class StaggeredDispatcher : public ParkingDispatcher {
public:
    explicit StaggeredDispatcher(btCollisionConfiguration& configuration);

private:
    static void process_pair(btBroadphasePair& pair, btCollisionDispatcher& dispatcher,
                             const btDispatcherInfo& info);

    void dispatchAllCollisionPairs(btOverlappingPairCache* pairs, const btDispatcherInfo& info,
                                   btDispatcher* dispatcher) override;

    unsigned step_ = 0;
    btManifoldArray manifolds_;  // This is kept only to reuse its memory.
};

/// Returns a number for a body in the world that is the same in every run, and is never given to another.
[[nodiscard]] inline int uid_of(const btCollisionObject& object) {
    return object.getBroadphaseHandle()->getUid();
}

class DynamicsWorld : public btDiscreteDynamicsWorld {
public:
    DynamicsWorld(ParkingDispatcher& dispatcher, btDbvtBroadphase& broadphase, btConstraintSolver& solver,
                  btCollisionConfiguration& configuration);

    /// Takes a body that has been made static out of the lists that a step goes through. It keeps its proxy
    /// in the broadphase, so other bodies still collide with it.
    void suspend(btRigidBody& body);
    /// Undoes suspend(), once the body has its mass again.
    void resume(btRigidBody& body);
    void removeRigidBody(btRigidBody* body) override;
    /// Call this before all bodies are removed, or each removal would search all pairs.
    void remove_all_pairs();

    /// Returns the dynamic bodies that are awake, and the kinematic bodies.
    [[nodiscard]] std::vector<btRigidBody*> movable_bodies() const;
    /// Returns the bodies whose boxes in the broadphase overlap this one, whether they sleep or not.
    [[nodiscard]] std::vector<const btCollisionObject*> bodies_in(const btVector3& low,
                                                                  const btVector3& high) const;

    /// This is called in each step, once contacts have been found and before they are solved.
    std::function<void()> on_contacts_found;

private:
    void updateAabbs() override;
    void computeOverlappingPairs() override;
    void calculateSimulationIslands() override;
    void unlist(btRigidBody& body);

    btDbvtBroadphase* broadphase_;
    ParkedPairs parked_;
    bool has_pairs_to_park_ = false;
};

}  // namespace kerf
