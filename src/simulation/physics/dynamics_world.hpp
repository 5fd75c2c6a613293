// Bullet's world, adapted to heaps of small pieces. Most of a step goes into finding contacts, so that is
// done less.
#pragma once

#include <btBulletDynamicsCommon.h>
#include <functional>

namespace kerf {

/// Searches a pair of bodies for new contacts less often the slower they move against each other. In between,
/// the contacts that are known move along with the bodies.
class StaggeredDispatcher : public btCollisionDispatcher {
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

class DynamicsWorld : public btDiscreteDynamicsWorld {
public:
    using btDiscreteDynamicsWorld::btDiscreteDynamicsWorld;

    /// This is called in each step, once contacts have been found and before they are solved.
    std::function<void()> on_contacts_found;

private:
    void updateAabbs() override;
    void calculateSimulationIslands() override;
};

}  // namespace kerf
