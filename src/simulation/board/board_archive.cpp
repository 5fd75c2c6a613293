#include "simulation/board/board_archive.hpp"

#include <map>
#include <sstream>
#include "simulation/board/archive_values.hpp"
#include "simulation/board/board_checks.hpp"

namespace kerf {
namespace {

// A Shape has no empty state for cereal to fill. So what holds one is written and read in two parts: first
// the members from which it is constructed, and then the rest, which these functions list.
void store_rest_of_asset(auto& archive, auto& asset) {
    auto& [name, shape, materials, collider, metres_per_unit, density, rest_rotation, juice, is_fruit, notes,
           unfilled_mesh, rig] = asset;
    archive(name, materials, collider, metres_per_unit, density, rest_rotation, juice, is_fruit, notes,
            unfilled_mesh, rig);
}

void store_rest_of_body(auto& archive, auto& body) {
    auto& [asset, shape, collider, model_to_body, volume, mass, moments, local_bounds, collider_radius,
           motion, previous, id, born, way_out, slits, playback, is_frozen_pose] = body;
    archive(collider, model_to_body, volume, mass, moments, local_bounds, collider_radius, motion, previous,
            born, way_out, slits, is_frozen_pose);
}

void store_rest_of_board(auto& archive, auto& board) {
    archive(board.camera, board.origin, board.pegs, board.bowls, board.step_count, board.cuts);
}

class BoardWriter {
public:
    explicit BoardWriter(std::ostream& stream) : archive_(stream) {}

    void write(const SavedBoard& saved) {
        const Board& board = saved.board;
        write(board.rail);
        store_rest_of_board(archive_, board);
        archive_(board.juice.stains());
        write_each(board.bodies);
        write_each(saved.own_models);
        write_each(board.filled_models);
        write_each(board.started_clips);
        write(board.last_cut);
    }

private:
    // Writes an object's place in its table, and returns true if this is its first use.
    bool is_new(std::map<const void*, Index>& table, const void* object) {
        const auto [entry, added] = table.try_emplace(object, static_cast<Index>(table.size()));
        archive_(entry->second);
        return added;
    }
    void write_each(const auto& items) {
        archive_(static_cast<Index>(items.size()));
        for (const auto& item : items) write(item);
    }
    template <class T>
    void write(const std::pair<const std::string, T>& named) {
        archive_(named.first);
        write(named.second);
    }
    template <class T>
    void write(const std::optional<T>& value) {
        archive_(value.has_value());
        if (value) write(*value);
    }
    void write(const Shape& shape) {
        if (is_new(shapes_, &ShapeData::of(shape))) archive_(ShapeData::of(shape));
    }
    void write(const ModelAssetPtr& asset) {
        if (!is_new(assets_, asset.get())) return;
        write(asset->shape);
        store_rest_of_asset(archive_, *asset);
    }
    void write(const Playback& playback) {
        archive_(playback.shared_rig(), playback.clip().name, playback.time(), playback.speed());
    }
    void write(const Body& body) {
        write(body.asset);
        write(body.shape);
        store_rest_of_body(archive_, body);
        write(body.playback);
    }
    void write(const Rail& rail) {
        archive_(rail.track(), rail.settings(), rail.t(), rail.is_cut());
        write(rail.asset());
    }
    void write(const FilledModel& model) {
        write(model.plain);
        write(model.filled);
        archive_(model.interior);
    }
    void write(const LastCut& cut) {
        write(cut.body);
        archive_(cut.plane, cut.blade);
    }

    cereal::BinaryOutputArchive archive_;
    std::map<const void*, Index> shapes_;
    std::map<const void*, Index> assets_;
};

class BoardReader {
public:
    explicit BoardReader(std::istream& stream) : archive_(stream) {}

    SavedBoard read() {
        const SceneValues values{read_rail()};
        SavedBoard saved{{values}};
        Board& board = saved.board;
        store_rest_of_board(archive_, board);
        board.juice = Juice(next<std::deque<Stain>>());
        for (auto left = next<Index>(); left > 0; --left) board.bodies.push_back(read_body());
        for (auto left = next<Index>(); left > 0; --left) saved.own_models.push_back(read_asset());
        // The parts of a list in braces are evaluated in order.
        for (auto left = next<Index>(); left > 0; --left)
            board.filled_models.insert(
                {next<std::string>(), {read_asset(), read_asset(), next<std::string>()}});
        for (auto left = next<Index>(); left > 0; --left)
            board.started_clips.insert({next<std::string>(), read_playback()});
        if (next<bool>()) board.last_cut = LastCut{read_body(), next<Plane>(), next<std::optional<Blade>>()};
        return saved;
    }

private:
    template <class T>
    T next() {
        T value{};
        archive_(value);
        return value;
    }
    Shape read_shape() {
        const auto place = next<Index>();
        if (place < shapes_.size()) return shapes_[place];
        auto data = next<ShapeData>();
        check_saved(data);
        return shapes_.emplace_back(std::move(data).finish());
    }
    ModelAssetPtr read_asset() {
        const auto place = next<Index>();
        if (place < assets_.size()) return assets_[place];
        ModelAsset asset{"", read_shape(), {}, {}};
        store_rest_of_asset(archive_, asset);
        check_saved(asset);
        return assets_.emplace_back(std::make_shared<const ModelAsset>(std::move(asset)));
    }
    std::optional<Playback> read_playback() {
        if (!next<bool>()) return std::nullopt;
        return Playback{next<std::shared_ptr<const Rig>>(), next<std::string>(), next<double>(),
                        next<double>()};
    }
    Body read_body() {
        Body body{read_asset(), read_shape(), nullptr};
        store_rest_of_body(archive_, body);
        body.playback = read_playback();
        check_saved(body);
        return body;
    }
    Rail read_rail() {
        auto track = next<ScaledTrack>();
        auto settings = next<RailSettings>();
        const auto t = next<double>();
        const auto is_cut = next<bool>();
        track.scales.resize(track.knots.size(), 1.0);
        Rail rail(std::move(track), std::move(settings), read_asset());
        rail.set_t(t);
        rail.set_cut(is_cut);
        return rail;
    }

    cereal::BinaryInputArchive archive_;
    std::vector<Shape> shapes_;
    std::vector<ModelAssetPtr> assets_;
};

}  // namespace

std::string to_archive(const SavedBoard& saved) {
    std::ostringstream stream;
    BoardWriter(stream).write(saved);
    return std::move(stream).str();
}

SavedBoard from_archive(std::string bytes) {
    std::istringstream stream(std::move(bytes));
    return BoardReader(stream).read();
}

}  // namespace kerf
