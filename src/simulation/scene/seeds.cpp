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

// Hollows whose bounds overlap would make prepare() search for contacts, so those are taken out in turn.
// Where a peeler has already passed through a hollow, a crumb may come loose, which is dropped.
Body with_hollows(Body body, std::vector<Index> seeds) {
    while (!seeds.empty()) {
        Mesh hollows;
        std::vector<Box> boxes;
        std::erase_if(seeds, [&](Index seed) {
            const Mesh& hollow = seed_of(body, seed).hollow();
            const Box box = bounds_of(hollow);
            if (std::ranges::any_of(boxes, [&](const Box& other) { return other.overlaps(box); }))
                return false;
            boxes.push_back(box);
            append(hollows, hollow);
            return true;
        });
        const CutResult result = subtract(body.shape, prepare(std::move(hollows), {}, {.make_uvs = false}));
        if (!result.pieces.empty())
            body.shape = std::ranges::max(result.pieces, {}, [](const Piece& piece) {
                             return piece.shape.mesh().triangles.size();
                         }).shape;
    }
    return body;
}

struct CutFace {
    glm::vec3 centroid{0.0F};
    glm::vec3 facing{0.0F};  // Its length is the area.
};

// The faces are sorted by x.
std::vector<CutFace> cut_faces_of(const Mesh& mesh) {
    std::vector<CutFace> faces;
    for (const Triangle& triangle : mesh.triangles) {
        const Corners corners = corners_of(mesh, triangle);
        if (triangle.material == kCapMaterial) faces.push_back({centroid(corners), area_vector(corners)});
    }
    std::ranges::stable_sort(faces, {}, [](const CutFace& face) { return face.centroid.x; });
    return faces;
}

// Returns the share of a hollow's wall that a piece has. That is its faces near the hollow which look inward.
double share_of_wall(const Mesh& hollow, std::span<const CutFace> faces) {
    const Box box = bounds_of(hollow);
    const auto x_of = [](const CutFace& face) { return face.centroid.x; };
    float area = 0.0F;
    for (const auto& [centroid, facing] : std::span(std::ranges::lower_bound(faces, box.low.x, {}, x_of),
                                                    std::ranges::upper_bound(faces, box.high.x, {}, x_of))) {
        const glm::vec3 inward = box.centre() - centroid;
        if (box.contains({centroid, centroid}) &&
            glm::dot(facing, inward) > 0.2F * glm::length(facing) * glm::length(inward))
            area += glm::length(facing);
    }
    return area > 0.0F ? static_cast<double>(area) / measure_volume(hollow).area() : 0.0;
}

// Returns for each seed the piece that holds it, or kNone.
std::vector<Index> find_holders(const Body& body, std::span<const Index> bared, std::span<Body* const> pieces,
                                double least_share) {
    std::vector<Index> holders(bared.size(), kNone);
    std::vector<double> shares(bared.size(), least_share);
    for (Index p = 0; p < pieces.size() && !bared.empty(); ++p) {
        const std::vector<CutFace> faces = cut_faces_of(pieces[p]->shape.mesh());
        for (std::size_t k = 0; k < bared.size(); ++k) {
            const double share = share_of_wall(seed_of(body, bared[k]).hollow(), faces);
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
    centres.reserve(hidden.size());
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
    if (!met.empty()) {
        result = cut(with_hollows(body, met));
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
