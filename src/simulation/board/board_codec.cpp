#include "simulation/board/board_codec.hpp"

#include "simulation/board/board_checks.hpp"
#include "simulation/board/stored_fields.hpp"
#include "simulation/commands/recording_file.hpp"

namespace kerf {

/// A model's notes are left out. They are shown only when it is imported, and may name the user's folders.
struct StoredModel {
    std::string name;
    std::shared_ptr<const Shape> shape;
    Materials materials;
    Collider collider;
    double metres_per_unit = 1.0;
    double density = 1.0;
    glm::dvec3 rest_rotation{0.0};
    std::optional<Color> juice;
    bool is_fruit = false;
    std::optional<Mesh> unfilled_mesh;
    std::shared_ptr<const Rig> rig;
    std::shared_ptr<const Anatomy> anatomy;
};

void stored_fields(auto& each, Is<StoredModel> auto& model) {
    each("name", model.name);
    each("shape", model.shape);
    each("materials", model.materials.skin);
    each("cap", model.materials.cap);
    each("hulls", model.collider);
    each("metres_per_unit", model.metres_per_unit);
    each("density", model.density);
    each("rest_rotation", model.rest_rotation);
    each("juice", model.juice);
    each("fruit", model.is_fruit);
    each("unfilled_mesh", model.unfilled_mesh);
    each("rig", model.rig);
    each("anatomy", model.anatomy);
}

template <>
struct Stored<ModelAsset> {
    using Form = StoredModel;
    static Form to_form(const ModelAsset& model) {
        return {model.name,
                std::make_shared<const Shape>(model.shape),
                model.materials,
                model.collider,
                model.metres_per_unit,
                model.density,
                model.rest_rotation,
                model.juice,
                model.is_fruit,
                model.unfilled_mesh,
                model.rig,
                model.is_fruit ? model.anatomy : nullptr};
    }
    static ModelAsset from_form(Form form) {
        require_in_board(form.shape != nullptr, "a model has no mesh");
        ModelAsset model{std::move(form.name),     *form.shape,          std::move(form.materials),
                         std::move(form.collider), form.metres_per_unit, form.density,
                         form.rest_rotation,       form.juice,           form.is_fruit};
        model.unfilled_mesh = std::move(form.unfilled_mesh);
        model.rig = std::move(form.rig);
        if (form.anatomy && form.is_fruit) model.anatomy = std::move(form.anatomy);
        check_saved(model);
        return model;
    }
};

/// What stays the same for as long as a body exists.
struct StoredPiece {
    std::optional<PieceMesh> mesh;  ///< A whole model has none of its own.
    Collider collider;
    glm::dmat4 model_to_body{1.0};
    double volume = 0.0;
    double mass = 0.0;
    glm::dvec3 moments{0.0};
    std::vector<Index> hidden_seeds;
    std::vector<Index> bared_seeds;
};

void stored_fields(auto& each, Is<StoredPiece> auto& piece) {
    each("shape", piece.mesh);
    each("hulls", piece.collider);
    each("model_to_body", piece.model_to_body);
    each("volume", piece.volume);
    each("mass", piece.mass);
    each("moments", piece.moments);
    each("hidden_seeds", piece.hidden_seeds);
    each("bared_seeds", piece.bared_seeds);
}

using StoredPieces = std::vector<StoredPiece>;

struct StoredBody {
    ModelAssetPtr model;
    std::string pieces;  ///< This names a blob of StoredPieces.
    std::size_t piece = 0;
    MotionState motion;
    std::uint64_t born = 0;
    glm::dvec3 separation_direction{0.0};
    std::vector<Stroke> slits;
    std::optional<Playback> playback;
    bool is_frozen_pose = false;
    double water = 0.0;
    bool is_peel = false;
    Looks looks;
    ClipMoment pose;
};

void stored_fields(auto& each, Is<StoredBody> auto& body) {
    each("model", body.model);
    each("pieces", body.pieces);
    each("piece", body.piece);
    each("position", body.motion.pose.position);
    each("rotation", body.motion.pose.rotation);
    each("velocity", body.motion.velocity);
    each("angular_velocity", body.motion.angular_velocity);
    each("asleep", body.motion.asleep);
    each("born", body.born);
    each("separation_direction", body.separation_direction);
    each("slits", body.slits);
    each("playback", body.playback);
    each("frozen_pose", body.is_frozen_pose);
    each("pose_clip", body.pose.clip);
    each("pose_time", body.pose.time);
    each("water", body.water);
    each("peel", body.is_peel);
    each("ripeness", body.looks.ripeness);
    each("exposures", body.looks.exposures);
}

struct StoredCar {
    Index number = 0;
    Mesh mesh;
};

void stored_fields(auto& each, Is<StoredCar> auto& car) {
    each("number", car.number);
    each("mesh", car.mesh);
}

struct StoredBoard {
    std::vector<StoredBody> bodies;
    Json track;
    Json rail;
    ModelAssetPtr rail_model;
    double rail_t = 0.0;
    bool is_rail_cut = false;
    ModelAssetPtr rail_start;
    ModelAssetPtr rail_end;
    std::vector<StoredCar> cut_cars;
    std::vector<glm::dvec2> railway_gaps;
    Camera camera;
    std::optional<Camera> home_camera;
    Origin origin;
    std::vector<Stain> stains;
    std::vector<glm::dvec2> pegs;
    std::vector<glm::dvec2> bowls;
    std::map<std::string, FilledModel> filled_models;
    std::map<std::string, std::optional<Playback>> started_clips;
    std::optional<StoredBody> last_cut_body;
    Plane last_cut_plane;
    std::optional<Blade> last_cut_blade;
    std::optional<StoredBody> last_carved_body;
    Stroke last_stroke;
    std::uint64_t step_count = 1;
    int cuts = 0;
};

void stored_fields(auto& each, Is<StoredBoard> auto& board) {
    each("bodies", board.bodies);
    each("track", board.track);
    each("rail", board.rail);
    each("rail_model", board.rail_model);
    each("rail_t", board.rail_t);
    each("rail_is_cut", board.is_rail_cut);
    each("rail_start", board.rail_start);
    each("rail_end", board.rail_end);
    each("cut_cars", board.cut_cars);
    each("railway_gaps", board.railway_gaps);
    each("camera", board.camera);
    each("home_camera", board.home_camera);
    each("origin", board.origin);
    each("stains", board.stains);
    each("pegs", board.pegs);
    each("bowls", board.bowls);
    each("filled_models", board.filled_models);
    each("started_clips", board.started_clips);
    each("last_cut_body", board.last_cut_body);
    each("last_cut_plane", board.last_cut_plane);
    each("last_cut_blade", board.last_cut_blade);
    each("last_carved_body", board.last_carved_body);
    each("last_stroke", board.last_stroke);
    each("step_count", board.step_count);
    each("cuts", board.cuts);
}

/// A scene is stored as the text of its file.
template <>
struct Stored<Recording> {
    using Form = std::vector<std::uint8_t>;
    static Form to_form(const Recording& scene) {
        const std::string text = recording_text(scene);
        return {text.begin(), text.end()};
    }
    static Recording from_form(const Form& text) { return parse_recording({text.begin(), text.end()}); }
};

struct StoredRoot {
    std::optional<StoredBoard> board;
    std::map<std::string, ModelAssetPtr> models;
    std::map<std::string, std::shared_ptr<const Recording>> scenes;
    std::map<std::string, std::shared_ptr<const StoredBoard>> boards;
};

void stored_fields(auto& each, Is<StoredRoot> auto& root) {
    each("board", root.board);
    each("models", root.models);
    each("scenes", root.scenes);
    each("boards", root.boards);
}

class BoardEncoder::Cache {
public:
    [[nodiscard]] StoredBlob encode(const Board* board, const Attachments& attachments, BlobSink sink) {
        writer_.sink = std::move(sink);
        writer_.forget_expired();
        std::erase_if(places_, [](const auto& entry) { return entry.second.collider.expired(); });
        pieces_used_.clear();
        StoredRoot root{board != nullptr ? std::optional(to_stored(*board)) : std::nullopt,
                        attachments.models,
                        attachments.scenes,
                        {}};
        for (const auto& [name, other] : attachments.boards)
            root.boards[name] = std::make_shared<const StoredBoard>(to_stored(*other));
        StoredBlob blob = writer_.write(root);
        blob.needs.merge(pieces_used_);
        return blob;
    }

private:
    // Each new body gets a collider of its own, so a piece is known by that.
    struct PiecePlace {
        std::weak_ptr<const Collider> collider;
        std::string blob;
        std::size_t index = 0;
    };

    // A blob stays for as long as one of its pieces does, so only small pieces share one. That still turns
    // thousands of cubes into a few files.
    void write_new_pieces(const Board& board) {
        constexpr std::size_t kLargePiece = 1000;
        std::vector<const Body*> small;
        PieceMeshBuilder build_mesh;
        for (const Body* body : bodies_held_by(board)) {
            const auto place = places_.find(body->collider.get());
            if (place != places_.end() && writer_.sink.has(place->second.blob)) continue;
            if (body->shape.mesh().triangles.size() < kLargePiece) {
                small.push_back(body);
            } else {
                write_pieces({&body, 1}, build_mesh);
            }
        }
        if (!small.empty()) write_pieces(small, build_mesh);
    }

    void write_pieces(std::span<const Body* const> bodies, PieceMeshBuilder& build_mesh) {
        StoredPieces pieces;
        for (const Body* body : bodies) {
            const Mesh& model = body->asset->shape.mesh();
            pieces.push_back(
                {&body->shape.mesh() == &model ? std::nullopt : std::optional(build_mesh(body->shape, model)),
                 *body->collider, body->model_to_body, body->volume, body->mass, body->moments,
                 body->seeds ? body->seeds->hidden : std::vector<Index>(),
                 body->seeds ? body->seeds->bared : std::vector<Index>()});
        }
        const std::string name = writer_.write(pieces).name;
        for (std::size_t k = 0; k < bodies.size(); ++k)
            places_[bodies[k]->collider.get()] = {bodies[k]->collider, name, k};
    }

    [[nodiscard]] StoredBody to_stored(const Body& body) {
        const PiecePlace& place = places_.at(body.collider.get());
        pieces_used_.insert(place.blob);
        return {body.asset,  place.blob,    place.index,
                body.motion, body.born,     body.separation_direction,
                body.slits,  body.playback, body.is_frozen_pose,
                body.water,  body.is_peel,  body.looks,
                body.pose};
    }

    [[nodiscard]] StoredBoard to_stored(const Board& board) {
        write_new_pieces(board);
        StoredBoard stored;
        for (const Body& body : board.bodies) stored.bodies.push_back(to_stored(body));
        stored.track = write(board.rail.track());
        stored.rail = write(command::SetRail{board.rail.settings()});
        stored.rail_model = board.rail.models().mesh;
        stored.rail_start = board.rail.models().start;
        stored.rail_end = board.rail.models().end;
        stored.rail_t = board.rail.t();
        stored.is_rail_cut = board.rail.damage().is_gone;
        for (const auto& [number, mesh] : board.rail.damage().cars) stored.cut_cars.push_back({number, mesh});
        stored.railway_gaps = board.rail.damage().gaps;
        stored.camera = board.camera;
        stored.home_camera = board.home_camera;
        stored.origin = board.origin;
        stored.stains.assign(board.juice.stains().begin(), board.juice.stains().end());
        stored.pegs = board.pegs;
        stored.bowls = board.bowls;
        stored.filled_models = board.filled_models;
        stored.started_clips = board.started_clips;
        if (board.last_cut) {
            stored.last_cut_body = to_stored(board.last_cut->body);
            stored.last_cut_plane = board.last_cut->plane;
            stored.last_cut_blade = board.last_cut->blade;
        }
        if (board.last_carve) {
            stored.last_carved_body = to_stored(board.last_carve->body);
            stored.last_stroke = board.last_carve->stroke;
        }
        stored.step_count = board.step_count;
        stored.cuts = board.cuts;
        return stored;
    }

    BlobWriter writer_;
    std::map<const Collider*, PiecePlace> places_;
    BlobNames pieces_used_;
};

BoardEncoder::BoardEncoder() : cache_(std::make_unique<Cache>()) {}

BoardEncoder::~BoardEncoder() = default;

StoredBlob BoardEncoder::encode(const Board* board, const Attachments& attachments, BlobSink sink) {
    return cache_->encode(board, attachments, std::move(sink));
}

namespace {

class BoardDecoder {
public:
    explicit BoardDecoder(BlobSource source) : reader_(std::move(source)) {}

    [[nodiscard]] DecodedBoard decode(const std::string& root_name) {
        const std::shared_ptr<const StoredRoot> root = reader_.read_shared<StoredRoot>(root_name);
        DecodedBoard decoded{std::nullopt, {root->models, root->scenes}};
        if (root->board) decoded.board = restore(*root->board);
        for (const auto& [name, board] : root->boards)
            decoded.attachments.boards[name] = std::make_shared<const Board>(restore(*board));
        for (const auto& [name, model] : root->models)
            require_in_board(model->name == name, "a model is listed under another name");
        return decoded;
    }

private:
    [[nodiscard]] Body restore_whole_piece(const StoredBody& stored) {
        const std::shared_ptr<const StoredPieces> pieces = reader_.read_shared<StoredPieces>(stored.pieces);
        require_in_board(stored.piece < pieces->size(), "a body has no piece");
        const StoredPiece& piece = (*pieces)[stored.piece];
        const Shape& model = stored.model->shape;
        Body body{stored.model,
                  piece.mesh ? restore_piece(*piece.mesh, model.mesh()) : model,
                  std::make_shared<const Collider>(piece.collider),
                  piece.model_to_body,
                  piece.volume,
                  piece.mass,
                  piece.moments};
        const Anatomy& anatomy = *stored.model->anatomy;
        const auto is_known = [&](Index seed) { return seed < anatomy.seeds.size(); };
        require_in_board(piece.hidden_seeds.size() + piece.bared_seeds.size() <= anatomy.seeds.size() &&
                             std::ranges::all_of(piece.hidden_seeds, is_known) &&
                             std::ranges::all_of(piece.bared_seeds, is_known),
                         "a body has seeds that its model lacks");
        body.seeds = make_seeds(anatomy, piece.hidden_seeds, piece.bared_seeds);
        measure_collider(body);
        return body;
    }

    // However often a file names a piece, it is built only once.
    [[nodiscard]] Body restore(const StoredBody& stored) {
        require_in_board(stored.model != nullptr, "a body has no model");
        const std::tuple key(stored.pieces, stored.piece, &stored.model->shape.mesh(),
                             stored.model->is_fruit ? stored.model->anatomy.get() : nullptr);
        if (!pieces_.contains(key)) pieces_.emplace(key, restore_whole_piece(stored));
        Body body = pieces_.at(key);
        body.asset = stored.model;
        body.motion = stored.motion;
        body.previous = stored.motion.pose;
        body.born = stored.born;
        body.separation_direction = stored.separation_direction;
        body.slits = stored.slits;
        body.playback = stored.playback;
        body.is_frozen_pose = stored.is_frozen_pose;
        body.pose = stored.pose;
        body.water = stored.water;
        body.is_peel = stored.is_peel;
        body.looks = stored.looks;
        return body;
    }

    [[nodiscard]] static Rail restore_rail(const StoredBoard& stored) {
        require_in_board(stored.rail_model != nullptr, "the rail has no model");
        Track track;
        read({&stored.track, "track"}, track);
        command::SetRail settings;
        read({&stored.rail, "rail"}, settings);
        RailDamage damage{stored.is_rail_cut, {}, stored.railway_gaps};
        for (const glm::dvec2& gap : damage.gaps)
            require_in_board(0.0 <= gap.x && gap.x <= gap.y && gap.y <= 1.0, "a gap is not on the railway");
        for (const auto& [number, mesh] : stored.cut_cars) validate(damage.cars[number] = mesh);
        Rail rail(std::move(track), settings.settings,
                  {stored.rail_model, stored.rail_start, stored.rail_end}, std::move(damage));
        for (const auto& [number, mesh] : stored.cut_cars) {
            for (const Triangle& triangle : mesh.triangles)
                require_in_board(
                    triangle.material == kCapMaterial || triangle.material < rail.materials()->skin.size(),
                    "a cut car has no material");
        }
        rail.set_t(stored.rail_t);
        return rail;
    }

    [[nodiscard]] Board restore(const StoredBoard& stored) {
        check_body_count(stored.bodies.size());
        const SceneValues values{restore_rail(stored), stored.camera,
                                 stored.origin,        Juice({stored.stains.begin(), stored.stains.end()}),
                                 stored.pegs,          stored.bowls,
                                 stored.filled_models, stored.started_clips};
        Board board{values};
        for (const StoredBody& body : stored.bodies) board.bodies.push_back(restore(body));
        if (stored.last_cut_body)
            board.last_cut = {restore(*stored.last_cut_body), stored.last_cut_plane, stored.last_cut_blade};
        if (stored.last_carved_body)
            board.last_carve = {restore(*stored.last_carved_body), stored.last_stroke};
        board.step_count = stored.step_count;
        board.cuts = stored.cuts;
        board.home_camera = stored.home_camera;
        check_saved(board);
        return board;
    }

    BlobReader reader_;
    std::map<std::tuple<std::string, std::size_t, const Mesh*, const Anatomy*>, Body> pieces_;
};

}  // namespace

DecodedBoard decode_board(const std::string& root, BlobSource source) {
    return BoardDecoder(std::move(source)).decode(root);
}

std::string hash_of_model(const ModelAssetPtr& model) {
    BlobWriter writer;
    writer.sink.has = [](const std::string& /*name*/) { return true; };
    return writer.write_shared(model).name;
}

}  // namespace kerf
