// Version 1 has no names: it is the members of Kerf 0.2's structs, one after another, as the library cereal
// wrote them. So the order of the reads in this file is the format, and must never change.
#include "simulation/board/board_version_1.hpp"

#include "simulation/board/board_checks.hpp"
#include "simulation/board/stored_fields.hpp"
#include "support/bytes.hpp"
#include "support/compression.hpp"

namespace kerf {
namespace {

// Reads the values of an archive. Lists grow item by item, so a false count runs out of bytes before it can
// take much memory.
class Version1Archive {
public:
    explicit Version1Archive(std::string_view bytes) : rest_(bytes) {}

    template <class... Values>
    void operator()(Values&... values) {
        (load(values), ...);
    }
    template <class T>
    [[nodiscard]] T next() {
        T value{};
        load(value);
        return value;
    }
    /// Returns the length of a list whose items each take at least `item_size` bytes.
    [[nodiscard]] std::size_t count(std::size_t item_size = 1) {
        const auto count = next<std::uint64_t>();
        if (count > rest_.size() / item_size) throw Error(kDamagedFile);
        return static_cast<std::size_t>(count);
    }
    [[nodiscard]] std::string_view take(std::size_t size) {
        if (size > rest_.size()) throw Error(kDamagedFile);
        return std::exchange(rest_, rest_.substr(size)).substr(0, size);
    }

private:
    template <class T>
    void load(T& value) {
        if constexpr (std::same_as<T, bool>) {
            value = next<std::uint8_t>() != 0;
        } else if constexpr (std::is_arithmetic_v<T>) {
            value = read_bytes<T>(take(sizeof value), 0);
        } else if constexpr (std::is_enum_v<T>) {
            const auto number = next<std::make_unsigned_t<std::underlying_type_t<T>>>();
            require_in_board(number < names_of(value).size(), "a choice is out of range");
            value = static_cast<T>(number);
        } else if constexpr (std::same_as<T, std::string>) {
            value = take(count());
        } else if constexpr (std::same_as<T, glm::dquat>) {
            (*this)(value.w, value.x, value.y, value.z);
        } else if constexpr (requires { T::length(); }) {
            for (int k = 0; k < T::length(); ++k) load(value[k]);
        } else if constexpr (Optional<T>) {
            if (const bool is_empty = next<bool>(); !is_empty) value = next<typename T::value_type>();
        } else if constexpr (List<T>) {
            for (std::size_t left = count(); left > 0; --left) load(value.emplace_back());
        } else if constexpr (Shared<T>) {
            load_shared(value);
        } else {
            load_version_1(*this, value);
        }
    }

    // An object has a number, whose highest bit is set where it first appears. Zero stands for null.
    template <class T>
    void load_shared(std::shared_ptr<const T>& pointer) {
        constexpr std::uint32_t kIsNew = 1U << 31U;
        const auto number = next<std::uint32_t>();
        if (number == 0) return;
        std::shared_ptr<const void>& object = objects_[{number & ~kIsNew, typeid(T)}];
        if ((number & kIsNew) != 0) object = std::make_shared<const T>(next<T>());
        require_in_board(object != nullptr, "a part of it is missing");
        pointer = std::static_pointer_cast<const T>(object);
    }

    std::string_view rest_;
    std::map<std::pair<std::uint32_t, std::type_index>, std::shared_ptr<const void>> objects_;
};

void load_version_1(Version1Archive& in, Box& box) {
    in(box.low, box.high);
}

void load_version_1(Version1Archive& in, Plane& plane) {
    in(plane.normal, plane.distance);
}

void load_version_1(Version1Archive& in, Color& color) {
    in(color.srgb);
}

void load_version_1(Version1Archive& in, Vertex& vertex) {
    in(vertex.position, vertex.normal, vertex.uv, vertex.color);
}

void load_version_1(Version1Archive& in, Triangle& triangle) {
    in(triangle.corners[0], triangle.corners[1], triangle.corners[2], triangle.material, triangle.flags);
}

void load_version_1(Version1Archive& in, Mesh& mesh) {
    in(mesh.vertices, mesh.triangles);
}

void load_version_1(Version1Archive& in, Channel& channel) {
    in(channel.name, channel.kind, channel.values);
    channel.width = static_cast<std::size_t>(in.next<std::uint64_t>());
}

// A triangle's flags held three bits for its diagonals, one for a sheet, and from bit 7 the number of its
// cut.
void unpack_flags(PlainShape& shape) {
    for (Triangle& triangle : shape.mesh.triangles) {
        const std::uint16_t flags = std::exchange(triangle.flags, 0);
        shape.diagonals.push_back(flags & 7U);
        shape.sheets.push_back((flags & 8U) != 0 ? 1 : 0);
        shape.cut_numbers.push_back(flags >> 7U);
    }
}

// Of the cutter's private arrays, only two facts are kept: a link between equal positions was a weld, and a
// contact between two shells was a bond.
void load_version_1(Version1Archive& in, PlainShape& shape) {
    constexpr std::size_t kShellBytes = 17;
    in(shape.mesh, shape.welds, shape.channels);
    unpack_flags(shape);
    const std::vector<Vertex>& vertices = shape.mesh.vertices;
    require_in_board(shape.welds.size() == vertices.size(), "a vertex has no link");
    for (Index v = 0; v < vertices.size(); ++v) {
        if (shape.welds[v] > v || vertices[shape.welds[v]].position != vertices[v].position)
            shape.welds[v] = v;
    }
    std::vector<Index> first_triangles(in.count(kShellBytes));
    for (Index& first : first_triangles) first = read_bytes<Index>(in.take(kShellBytes), 2 * sizeof(Index));
    for (std::size_t left = in.count(); left > 0; --left) {
        const auto shells = in.next<glm::uvec2>();
        require_in_board(max_component(shells) < first_triangles.size(), "a contact has no shell");
        shape.bonds.emplace_back(first_triangles[shells.x], first_triangles[shells.y]);
        static_cast<void>(in.next<bool>());
        static_cast<void>(in.next<std::vector<glm::vec3>>());
    }
    float reach = 0.0F;
    in(shape.tolerance, shape.model_bounds, reach);
    shape.cut_count = static_cast<std::uint32_t>(in.next<std::uint64_t>());
}

void load_version_1(Version1Archive& in, Image& image) {
    StoredImage stored;
    in(stored.file);
    if (stored.file.empty()) in(stored.width, stored.height, stored.pixels);
    image = Stored<Image>::from_form(std::move(stored));
}

void load_version_1(Version1Archive& in, TextureLayer& layer) {
    in(layer.pattern, layer.color, layer.opacity, layer.bump, layer.raise, layer.wet, layer.depth,
       layer.radius, layer.height, layer.oval, layer.lobes, layer.ragged, layer.count, layer.size,
       layer.level, layer.spacing, layer.ring, layer.jitter, layer.share, layer.seed);
}

void load_version_1(Version1Archive& in, DistanceField& field) {
    in(field.origin, field.step, field.size, field.depths);
}

void load_version_1(Version1Archive& in, Interior& interior) {
    in(interior.texture.layers, interior.texture.bend, interior.texture.warp, interior.depths,
       interior.centre, interior.scale);
}

void load_version_1(Version1Archive& in, TextureMap& map) {
    in(map.image, map.transform.offset, map.transform.rotation, map.transform.scale, map.sampler.wrap_s,
       map.sampler.wrap_t, map.sampler.min_filter, map.sampler.mag_filter);
    map.uv_set = static_cast<std::size_t>(in.next<std::uint64_t>());
}

void load_version_1(Version1Archive& in, MetallicRoughness& pbr) {
    in(pbr.metallic, pbr.roughness, pbr.metallic_roughness_map, pbr.normal_map, pbr.normal_scale,
       pbr.occlusion_map, pbr.occlusion_strength, pbr.emissive, pbr.emissive_strength, pbr.emissive_map,
       pbr.is_unlit, pbr.is_two_sided);
}

void load_version_1(Version1Archive& in, Strands& strands) {
    in(strands.shape, strands.colors, strands.spacing, strands.length, strands.width, strands.lift,
       strands.scatter, strands.height, strands.grid);
}

void load_version_1(Version1Archive& in, Material& material) {
    in(material.name, material.color, material.texture, material.gloss, material.fuzz, material.relief,
       material.interior, material.pbr, material.alpha_mode, material.opacity, material.alpha_cutoff,
       material.strands);
}

void load_version_1(Version1Archive& in, KeyframeCurve& curve) {
    in(curve.node, curve.property, curve.blend, curve.times, curve.values);
}

void load_version_1(Version1Archive& in, Clip& clip) {
    in(clip.name, clip.curves);
}

void load_version_1(Version1Archive& in, RigNode& node) {
    in(node.parent, node.translation, node.rotation, node.scale, node.matrix, node.morph_weights);
}

void load_version_1(Version1Archive& in, RigJoint& joint) {
    in(joint.node, joint.inverse_bind);
}

void load_version_1(Version1Archive& in, JointWeight& weight) {
    in(weight.joint, weight.weight);
}

void load_version_1(Version1Archive& in, MorphTarget& target) {
    in(target.positions, target.normals, target.tangents);
}

void load_version_1(Version1Archive& in, RigPart& part) {
    in(part.node, part.first_vertex, part.end_vertex, part.first_triangle, part.end_triangle, part.skin,
       part.targets, part.weights);
}

void load_version_1(Version1Archive& in, Rig& rig) {
    in(rig.bind_pose.mesh, rig.bind_pose.channels, rig.nodes, rig.skins, rig.parts, rig.clips);
}

void load_version_1(Version1Archive& in, Pose& pose) {
    in(pose.position, pose.rotation);
}

void load_version_1(Version1Archive& in, Stroke& stroke) {
    in(stroke.points, stroke.along, stroke.eye, stroke.closed, stroke.width);
}

void load_version_1(Version1Archive& in, Blade& blade) {
    in(blade.eye, blade.from, blade.to, blade.plane);
}

void load_version_1(Version1Archive& in, Stain& stain) {
    in(stain.centre, stain.stretch, stain.radius, stain.color, stain.is_on_wall, stain.run);
}

void load_version_1(Version1Archive& in, Knot& knot) {
    in(knot.position, knot.in, knot.out, knot.roll);
}

class Version1Board {
public:
    explicit Version1Board(std::string_view archive) : in_(archive), hash_(hash_of_bytes(archive)) {}

    [[nodiscard]] SavedBoard read() && {
        const SceneValues values{read_rail()};
        SavedBoard saved{{values}};
        Board& board = saved.board;
        in_(board.camera.target, board.camera.yaw, board.camera.pitch, board.camera.distance,
            board.origin.kind, board.origin.name, board.origin.chapter, board.pegs, board.bowls,
            board.step_count, board.cuts);
        if (board.origin.kind == Origin::Kind::Model) board.origin.name = renamed(board.origin.name);
        const auto stains = in_.next<std::vector<Stain>>();
        board.juice = Juice({stains.begin(), stains.end()});
        const auto body_count = in_.next<Index>();
        check_body_count(body_count);
        while (board.bodies.size() < body_count) board.bodies.push_back(read_body());
        for (auto left = in_.next<Index>(); left > 0; --left) {
            const ModelAssetPtr model = read_model();
            saved.attachments.models[model->name] = model;
        }
        // The parts of a list in braces are evaluated in order.
        for (auto left = in_.next<Index>(); left > 0; --left) {
            const std::pair plain{read_name(), read_model()};
            board.filled_models[plain.first] = {read_model(), read_name()};
        }
        for (auto left = in_.next<Index>(); left > 0; --left)
            board.started_clips.insert({read_name(), read_playback()});
        if (in_.next<bool>())
            board.last_cut = LastCut{read_body(), in_.next<Plane>(), in_.next<std::optional<Blade>>()};
        check_saved(board);
        saved.former_names = std::move(new_names_);
        return saved;
    }

private:
    // A path stood for one model only within its board, so the new name is made of both.
    [[nodiscard]] std::string renamed(const std::string& name) {
        if (!is_own_model(name)) return name;
        return new_names_[name] = attachment_name(hash_of_bytes(hash_ + name), name);
    }

    [[nodiscard]] std::string read_name() { return renamed(in_.next<std::string>()); }

    // Shapes and models each have a number, and their data follows where that first appears.
    [[nodiscard]] Shape read_shape() {
        const auto number = in_.next<Index>();
        return number < shapes_.size() ? shapes_[number]
                                       : shapes_.emplace_back(from_plain(in_.next<PlainShape>()));
    }

    [[nodiscard]] ModelAssetPtr read_model() {
        if (const auto number = in_.next<Index>(); number < models_.size()) return models_[number];
        ModelAsset model{"", read_shape(), {}, {}};
        model.name = read_name();
        std::vector<std::string> notes;
        in_(model.materials.skin, model.materials.cap, model.collider, model.metres_per_unit, model.density,
            model.rest_rotation, model.juice, model.is_fruit, notes, model.unfilled_mesh, model.rig);
        check_saved(model);
        return models_.emplace_back(std::make_shared<const ModelAsset>(std::move(model)));
    }

    [[nodiscard]] std::optional<Playback> read_playback() {
        if (!in_.next<bool>()) return std::nullopt;
        StoredPlayback stored;
        in_(stored.rig, stored.clip, stored.time, stored.speed);
        return Stored<Playback>::from_form(stored);
    }

    [[nodiscard]] Body read_body() {
        Body body{read_model(), read_shape(), nullptr};
        MotionState& motion = body.motion;
        in_(body.collider, body.model_to_body, body.volume, body.mass, body.moments, body.local_bounds,
            body.collider_radius, motion.pose, motion.velocity, motion.angular_velocity, motion.asleep,
            body.previous, body.born, body.separation_direction, body.slits, body.is_frozen_pose);
        require_in_board(body.collider != nullptr, "a body has no collider");
        body.playback = read_playback();
        return body;
    }

    [[nodiscard]] Rail read_rail() {
        Track track;
        RailSettings settings;
        double t = 0.0;
        bool is_cut = false;
        std::vector<double> scales;
        in_(track.closed, track.frames, track.knots, scales, settings.visible);
        for (std::size_t k = 0; k < std::min(scales.size(), track.knots.size()); ++k)
            track.knots[k].scale = scales[k];
        settings.model = read_name();
        in_(settings.offset, settings.scale, settings.forward, settings.up, settings.fit, settings.playing,
            settings.speed, settings.spacing, settings.railway, t, is_cut);
        Rail rail(std::move(track), std::move(settings), {read_model()});
        rail.set_t(t);
        if (is_cut) rail.set_damage({.is_gone = true});
        return rail;
    }

    Version1Archive in_;
    std::string hash_;
    std::vector<Shape> shapes_;
    std::vector<ModelAssetPtr> models_;
    std::map<std::string, std::string> new_names_;
};

}  // namespace

SavedBoard migrate_board_version_1(std::string_view archive) {
    return Version1Board(archive).read();
}

}  // namespace kerf
