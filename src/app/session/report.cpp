#include "app/session/report.hpp"

#include "io/json/schema.hpp"
#include "io/json/track_file.hpp"
#include "kerf/measure.hpp"

namespace kerf {

namespace {

Json game_report(const Game& round) {
    const GameStatus& status = round.status();
    Json game{{"mode", round.setup() ? name_of(round.setup()->mode) : "practice"},
              {"over", status.ended.has_value()},
              {"fruit", status.fruit},
              {"missed", status.missed},
              {"best_combo", status.best_combo}};
    if (status.lives) game["lives"] = *status.lives;
    if (status.seconds_left) game["seconds_left"] = *status.seconds_left;
    if (round.share() == nullptr) return game;
    for (const ShareGame::Scales& scales : round.share()->scales()) game["shares"].push_back(scales.share);
    return game;
}

}  // namespace

Json report_of(const Session& session) {
    const Scene& scene = session.scene();
    Json bodies = Json::array();
    // A ribbon of peel that has not yet come to rest is a body only in the completed board.
    std::vector<Body> all = scene.board().bodies;
    std::ranges::copy(scene.bodies.all(), all.begin());
    for (const Body& body : all) {
        bodies.push_back({{"model", title_of(body.asset->name)},
                          {"volume", body.volume},
                          {"mass", body.mass},
                          {"position", write(body.motion.pose.position)},
                          {"open_edges", count_edges(body.shape.mesh()).open},
                          {"asleep", body.motion.asleep}});
    }
    Json report{{"cuts", scene.cuts},
                {"rail_t", scene.rail.t()},
                {"bodies", bodies},
                {"track", write(scene.rail.track())}};
    if (const Game* game = session.game()) {
        report["score"] = game->status().points;
        report["game"] = game_report(*game);
    }
    if (const std::optional<Course>& course = session.course())
        report.update({{"chapter", course->chapter_number},
                       {"step", course->step().number.step},
                       {"part", course->step().number.part}});
    if (session.lesson().open())
        report["lesson"] = {{"topic", name_of(session.lesson().view().topic)},
                            {"step", session.lesson().step() + 1}};
    return report;
}

}  // namespace kerf
