// Keeps the pairs of sleeping bodies out of Bullet's loops. Their contacts are stored, so a body that wakes
// in a heap is held up at once by what it lay on.
#pragma once

#include <btBulletDynamicsCommon.h>

#include <map>
#include <utility>
#include <vector>

namespace kerf {

/// A dispatcher whose list of manifolds can give one up and take it back.
class ParkingDispatcher : public btCollisionDispatcher {
public:
    using btCollisionDispatcher::btCollisionDispatcher;

    void unlist(btPersistentManifold& manifold);
    void list(btPersistentManifold& manifold);
};

/// While this lives, the cache takes no new pair of two static bodies. A sleeping body counts as static.
class ParkedPairs : private btOverlapFilterCallback {
public:
    ParkedPairs(btOverlappingPairCache& cache, ParkingDispatcher& dispatcher);
    ParkedPairs(const ParkedPairs&) = delete;
    ParkedPairs& operator=(const ParkedPairs&) = delete;
    ~ParkedPairs() override;

    /// Takes all pairs of two static bodies out of the cache, and stores those that have contacts.
    void park_static_pairs();
    /// Puts the stored pairs of a body back into the cache. The body must not be static any more.
    void restore(const btBroadphaseProxy& proxy);
    /// Destroys the stored pairs of a body.
    void discard(const btBroadphaseProxy& proxy);

private:
    bool needBroadphaseCollision(btBroadphaseProxy* a, btBroadphaseProxy* b) const override;
    [[nodiscard]] btManifoldArray& manifolds_of(const btBroadphasePair& pair);
    void park(btBroadphasePair& pair);
    /// Removes a body's pairs from the store, and gives their manifolds back to the dispatcher.
    [[nodiscard]] std::vector<btBroadphasePair> take(int uid);

    btOverlappingPairCache* cache_;
    ParkingDispatcher* dispatcher_;
    // Each pair is stored twice, under its proxies' unique ids in both orders. Those ids, unlike addresses,
    // are the same in every run.
    std::map<std::pair<int, int>, btBroadphasePair> pairs_;
    btManifoldArray manifolds_;  // This is kept only to reuse its memory.
};

}  // namespace kerf
