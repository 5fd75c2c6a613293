#include "simulation/scene/seeds.hpp"

#include "kerf/solid.hpp"
#include "library/geometry/mesh_query.hpp"

namespace kerf {
namespace {

const Seed& seed_of(const Body& body, Index seed) {
    return body.asset->anatomy->seeds[seed];
}

std::vector<Body*> all_pieces(BodyCutResult& result) {
    std::vector<Body*> pieces;
    for (std::vector<Body>* list : {&result.pieces, &result.taken}) {
        for (Body& piece : *list) pieces.push_back(&piece);
    }
    return pieces;
}

// Returns the hidden seeds whose hollows a cut face may pass through.
std::vector<Index> seeds_met(const Body& body, BodyCutResult& result) {
    const auto is_newer = [&](const Triangle& triangle, const Shape& piece) {
        for (std::size_t cut = body.shape.cut_count() + 1; cut <= piece.cut_count(); ++cut) {
            if (is_from_cut(triangle, cut)) return true;
        }
        return false;
    };
    Mesh faces;
    for (const Body* piece : all_pieces(result)) {
        const Mesh& mesh = piece->shape.mesh();
        for (const Triangle& triangle : mesh.triangles) {
            if (triangle.material == kCapMaterial && is_newer(triangle, piece->shape))
                add_flat_triangle(faces, corners_of(mesh, triangle));
        }
    }
    MeshQuery query(faces);
    std::vector<Index> met;
    for (const Index k : body.seeds->hidden) {
        const Mesh& hollow = seed_of(body, k).hollow();
        const glm::vec3 centre = bounds_of(hollow).centre();
        float radius = 0.0F;
        for (const Vertex& vertex : hollow.vertices)
            radius = std::max(radius, glm::distance(vertex.position, centre));
        if (query.nearest_triangle(centre, static_cast<double>(radius)) != kNone) met.push_back(k);
    }
    return met;
}

// Returns the body with hollows for these seeds, or nothing if an earlier peeling has left one in the open.
std::optional<Body> with_hollows(Body body, std::span<const Index> seeds) {
    Mesh hollows;
    for (const Index k : seeds) append(hollows, seed_of(body, k).hollow());
    const CutResult result = subtract(body.shape, prepare(std::move(hollows), {}, {.make_uvs = false}));
    if (result.pieces.size() != 1) return std::nullopt;
    body.shape = result.pieces.front().shape;
    return body;
}

// Returns the share of a hollow's wall that a piece has. That is its faces near the hollow which look inward.
double share_of_wall(const Mesh& hollow, const Mesh& piece, std::span<const glm::vec3> centroids) {
    const Box box = bounds_of(hollow);
    double area = 0.0;
    for (Index t = 0; t < centroids.size(); ++t) {
        if (!box.contains({centroids[t], centroids[t]})) continue;
        const glm::dvec3 facing = area_vector(corners_of(piece, piece.triangles[t]));
        const glm::dvec3 inward = box.centre() - centroids[t];
        if (glm::dot(facing, inward) > 0.2 * glm::length(facing) * glm::length(inward))
            area += glm::length(facing);
    }
    return area / measure_volume(hollow).area();
}

std::vector<glm::vec3> centroids_of(const Mesh& mesh) {
    std::vector<glm::vec3> centroids;
    centroids.reserve(mesh.triangles.size());
    for (const Triangle& triangle : mesh.triangles)
        centroids.emplace_back(centroid(corners_of(mesh, triangle)));
    return centroids;
}

// Returns for each seed the piece that holds it, or kNone.
std::vector<Index> find_holders(const Body& body, std::span<const Index> bared, std::span<Body* const> pieces,
                                double least_share) {
    std::vector<Index> holders(bared.size(), kNone);
    std::vector<double> shares(bared.size(), least_share);
    for (Index p = 0; p < pieces.size() && !bared.empty(); ++p) {
        const Mesh& mesh = pieces[p]->shape.mesh();
        const Box bounds = bounds_of(mesh);
        const std::vector<glm::vec3> centroids = centroids_of(mesh);
        for (std::size_t k = 0; k < bared.size(); ++k) {
            const Mesh& hollow = seed_of(body, bared[k]).hollow();
            const double share =
                bounds.overlaps(bounds_of(hollow)) ? share_of_wall(hollow, mesh, centroids) : 0.0;
            if (share <= shares[k]) continue;
            shares[k] = share;
            holders[k] = p;
        }
    }
    return holders;
}

Body loose_seed(const Body& parent, Index seed) {
    const Mesh& mesh = seed_of(parent, seed).mesh;
    Body loose = piece_of(parent, prepare(mesh), {extreme_points(sample_points(mesh), kPartDirections)});
    loose.separation_direction = glm::dvec3(0.0);
    return loose;
}

void make_room_for(const Seed& seed, Body& piece) {
    if (is_stone(seed) && bounds_of(piece.shape.mesh()).overlaps(bounds_of(seed.mesh)))
        piece.collider = std::make_shared<const Collider>(without_hollow(*piece.collider, seed.hollow()));
}

void share_seeds(const Body& body, std::vector<Index> hidden, std::span<const Index> bared,
                 BodyCutResult& result) {
    const std::vector<Body*> pieces = all_pieces(result);
    const std::vector<Index> holders =
        find_holders(body, bared, pieces, result.shakes_seeds_out ? 0.8 : 0.42);
    std::vector<glm::vec3> centres;
    for (const Index k : hidden) centres.push_back(bounds_of(seed_of(body, k).mesh).centre());
    for (Index p = 0; p < pieces.size(); ++p) {
        Seeds own;
        const std::vector<bool> is_inside = encloses_each(pieces[p]->shape.mesh(), centres);
        for (std::size_t k = 0; k < hidden.size(); ++k) {
            if (is_inside[k] && hidden[k] != kNone) own.hidden.push_back(std::exchange(hidden[k], kNone));
        }
        for (std::size_t k = 0; k < bared.size(); ++k) {
            if (holders[k] == p) own.bared.push_back(bared[k]);
            if (holders[k] != p) make_room_for(seed_of(body, bared[k]), *pieces[p]);
        }
        add_seeds(*pieces[p], std::move(own.hidden), std::move(own.bared));
    }
    for (std::size_t k = 0; k < bared.size(); ++k) {
        if (holders[k] == kNone) result.pieces.push_back(loose_seed(body, bared[k]));
    }
}

}  // namespace

// Only the cut itself can tell which seeds it meets, so it is made again once those have their hollows.
BodyCutResult cut_round_seeds(const Body& body, const BodyCutter& cut) {
    BodyCutResult result = cut(body);
    if (!body.seeds || result.outcome != Outcome::Cut) return result;
    std::vector<Index> hidden = body.seeds->hidden;
    std::vector<Index> bared = body.seeds->bared;
    const std::vector<Index> met = hidden.empty() ? hidden : seeds_met(body, result);
    std::erase_if(hidden, [&](Index seed) { return std::ranges::binary_search(met, seed); });
    if (const std::optional<Body> opened = met.empty() ? std::nullopt : with_hollows(body, met)) {
        result = cut(*opened);
        bared.insert(bared.end(), met.begin(), met.end());
    }
    if (result.outcome == Outcome::Cut) share_seeds(body, std::move(hidden), bared, result);
    return result;
}

BodyCutResult pull_out_seed(const Body& body, Index seed) {
    Body rest = piece_of(body, body.shape, *body.collider);
    make_room_for(seed_of(body, seed), rest);
    std::vector<Index> bared = body.seeds->bared;
    std::erase(bared, seed);
    add_seeds(rest, body.seeds->hidden, std::move(bared));
    rest.motion.asleep = body.motion.asleep;
    rest.slits = body.slits;
    return {Outcome::Cut, {rest}, {loose_seed(body, seed)}};
}

bool is_loose_seed(const Body& body) {
    const std::vector<Seed>& seeds = body.asset->anatomy->seeds;
    return !seeds.empty() && std::ranges::count(body.shape.mesh().triangles,
                                                seeds[0].mesh.triangles[0].material, &Triangle::material) > 0;
}

}  // namespace kerf
