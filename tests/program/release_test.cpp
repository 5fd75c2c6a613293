// Files stored with a release must open whole, and its commands, flags and JSON fields must go on working.
#include "app/session/best_scores.hpp"
#include "app/session/course_progress.hpp"
#include "app/session/report.hpp"
#include "app/session/settings.hpp"
#include "helpers/cut_checks.hpp"
#include "helpers/temp_folder.hpp"
#include "io/json/color_field.hpp"
#include "io/json/recipe_file.hpp"
#include "io/json/track_file.hpp"

namespace kerf::test {
namespace {

using ::testing::HasSubstr;

fs::path stored(const std::string& name) {
    return fs::path(KERF_SOURCE_DIR) / "tests" / "release" / "v1" / name;
}

Json stored_json(const std::string& name) {
    return parse_json(read_file(stored(name)));
}

// Whatever the old file said, the new one must say too. It may say more, and have a later version.
void expect_nothing_lost(const Json& before, const Json& after) {
    const Json now = after.flatten();
    const Json then = before.flatten();
    for (const auto& [path, value] : then.items()) {
        if (path == "/version" || value.is_null()) continue;
        ASSERT_TRUE(now.contains(path)) << path;
        if (value.is_number()) {
            EXPECT_FLOAT_EQ(now[path].get<float>(), value.get<float>()) << path;
        } else {
            EXPECT_EQ(now[path], value) << path;
        }
    }
}

void expect_fields(const Json& object, std::initializer_list<const char*> names) {
    for (const char* name : names) EXPECT_TRUE(object.contains(name)) << name;
}

Json layers_as_json(const std::vector<TextureLayer>& layers) {
    Json list;
    for (const TextureLayer& layer : layers) {
        FieldWriter writer;
        for_each_field(layer, [&](const char* name, const auto& value, auto... /*limits*/) {
            writer.required(name, value);
        });
        list.push_back(writer.json);
    }
    return list;
}

TEST(Release, TracksScenesAndRecordingsOpenWhole) {
    expect_nothing_lost(stored_json("track.json"), parse_json(track_text(read_track(stored("track.json")))));
    for (const char* name : {"scene.json", "recording-saved.json", "recording-every-command.json"}) {
        SCOPED_TRACE(name);
        const Json before = stored_json(name);
        Json now = parse_json(recording_text(read_recording(stored(name))));
        // The conversion may put commands between the stored ones.
        Json& commands = now["commands"];
        for (std::size_t k = 0; k < before["commands"].size(); ++k) {
            while (commands.at(k)["do"] != before["commands"][k]["do"]) commands.erase(k);
        }
        expect_nothing_lost(before, now);
    }
}

TEST(Release, ATrackWithScalesOpensWhole) {
    expect_nothing_lost(stored_json("../v2/track.json"),
                        parse_json(track_text(read_track(stored("../v2/track.json")))));
}

// A report of that release named a model by its path, where today's has only the file's name.
Json stored_report(const std::string& name) {
    Json report = stored_json(name);
    for (Json& body : report["bodies"]) body["model"] = title_of(body["model"].get<std::string>());
    return report;
}

TEST(Release, ASavedBoardOpensWhole) {
    Session session(built_assets());
    session.apply(command::OpenBoard{stored("board.kerf").string()});
    expect_nothing_lost(stored_report("board-report.json"), report_of(session));
    const std::vector<Body>& bodies = session.scene().bodies.all();
    EXPECT_TRUE(bodies.at(0).playback && bodies.at(0).asset->materials.skin.at(0).pbr);
    EXPECT_TRUE(bodies.back().asset->materials.cap.interior);
    EXPECT_EQ(session.scene().camera.yaw, 20.0);
    session.apply(command::Dice{{0.0, 0.0}, Dicing::Slices, 2});
    EXPECT_EQ(session.scene().cuts, 2);
}

TEST(Release, ABoardWithTheUsersOwnFilesOpensWholeAndIsSavedAgainWhole) {
    const TempFolder temp;
    Session session(built_assets());
    session.apply(command::OpenBoard{stored("own-files-board-1.kerf").string()});
    session.apply(
        command::OpenBoard{temp.put("again.kerf", board_bytes(session.board_to_save().value())).string()});
    expect_nothing_lost(stored_report("own-files-board-report.json"), report_of(session));
    const Scene& scene = session.scene();
    const std::vector<Body>& bodies = scene.bodies.all();
    EXPECT_EQ(bodies.at(0).slits.size(), 1U);
    EXPECT_EQ(bodies.at(1).asset->materials.skin.at(0).strands.size(), 1U);
    EXPECT_EQ(bodies.at(4).asset->materials.cap.texture.image->width, 2);
    EXPECT_TRUE(scene.last_cut && scene.pegs.size() == 1 && !scene.juice.stains().empty());
    EXPECT_EQ(scene.origin.name, "start.json");
    // The overlapping parts of the table still hold together.
    const Plane through_top{{0, 1, 0}, 0.2};
    for (const std::size_t k : {3U, 4U}) EXPECT_EQ(cut(bodies.at(k).shape, through_top).pieces.size(), 2U);
}

TEST(Release, ARecordingFindsTheModelsOfTheBoardThatItOpened) {
    const TempFolder temp;
    ASSERT_EQ(temp.kerf("replay '" + stored("own-files.json").string() + "' --report report.json").err, "");
    // The table's legs reach into its top, and were weighed twice there. That moved its centre of mass too.
    Json before = stored_report("own-files-report.json");
    const Json report = temp.json("report.json");
    EXPECT_LT(report["bodies"].back()["volume"], before["bodies"].back()["volume"]);
    for (const char* field : {"volume", "mass", "position"}) before["bodies"].back().erase(field);
    expect_nothing_lost(before, report);
}

TEST(Release, BestScoresOpenWhole) {
    BestScores scores;
    scores.load(stored("scores.json").parent_path());
    EXPECT_EQ(scores.of(GameMode::Classic), 9);
    EXPECT_EQ(scores.of(GameMode::Halves), 76);
}

TEST(Release, ARecipeOpensWhole) {
    const Recipe r = read_recipe(stored("recipe.json"));
    expect_nothing_lost(stored_json("recipe.json"), {{"density", r.density},
                                                     {"outline", write(r.outline)},
                                                     {"detail", write(r.detail)},
                                                     {"ridges", write(r.ridges)},
                                                     {"bend", r.bend},
                                                     {"lie", write(r.rest_rotation)},
                                                     {"gloss", r.gloss},
                                                     {"relief", r.relief},
                                                     {"wetness", r.wetness},
                                                     {"juice", write(r.juice)},
                                                     {"skin", layers_as_json(r.skin)},
                                                     {"flesh", layers_as_json(r.flesh)}});
    EXPECT_NEAR(volume_of(load_model_asset(stored("recipe.json").string(), built_assets())->shape), 150.4e-6,
                0.1e-6);
}

TEST(Release, AUsersChapterLessonTextAndSettingsOpenWhole) {
    const TempFolder temp;
    temp.put("course/0-mine.json", read_file(stored("chapter.json")));
    temp.put("lesson/cut.json", read_file(stored("lesson.json")));
    Session session({built_assets().data(), temp / ""});

    session.apply(command::Chapter{1});
    const CourseStep& only = session.course()->step();
    expect_nothing_lost(stored_json("chapter.json"),
                        {{"title", only.title},
                         {"idea", only.text},
                         {"try", only.task},
                         {"commands", parse_json(recording_text({0, only.commands}))["commands"]}});
    EXPECT_EQ(session.lesson().view().topic, Topic::Shortcuts);

    session.apply(command::Teach{{Topic::Cut}});
    Json steps;
    for (const StepText& step : session.lesson().steps())
        steps.push_back({{"title", step.title}, {"text", step.text}, {"function", step.function}});
    expect_nothing_lost(stored_json("lesson.json"), {{"steps", steps}});

    const Settings settings = read_settings(stored(""));
    EXPECT_TRUE(settings.muted && settings.large_type);
}

TEST(Release, ARecordedChapterStillOpensItsScene) {
    Session session(built_assets());
    const std::array<const char*, 7> models{"triangle", "triangle", "cube",  "apple",
                                            "doughnut", "coconut",  "banana"};
    for (std::size_t k = 0; k < models.size(); ++k) {
        session.apply(command::Chapter{static_cast<int>(k) + 1});
        EXPECT_EQ(session.scene().bodies.all().at(0).asset->name, models[k]);
    }
    session.apply(command::Chapter{8});
    EXPECT_EQ(session.lesson().view().topic, Topic::Bend);
}

TEST(Release, AChapterWithStepsAndTheLearnersProgressOpenWhole) {
    const ChapterText chapter = read_chapter(stored("../v2/chapter.json"));
    ASSERT_EQ(chapter.steps.size(), 2U);
    const CourseStep& step = chapter.steps[0];
    EXPECT_EQ(step.figure, "fan");
    EXPECT_EQ(step.start.points.size() + step.code.size() + step.words.size(), 6U);
    EXPECT_EQ(step.question.value().answer, 2);
    EXPECT_TRUE(chapter.steps[1].uses_knife && chapter.steps[1].commands.size() == 1);

    CourseProgress progress;
    progress.load(stored(""));
    EXPECT_EQ(progress.place(), (CoursePlace{"3-cube", 4, {"1-signs", "2-split"}}));
}

TEST(Release, RecordingsPlayToTheSameEnd) {
    const TempFolder temp;
    const auto replay = [&](const char* name) {
        const ShellResult result =
            temp.kerf("replay '" + stored(name).string() + "' --report report.json --force");
        EXPECT_EQ(result.status, 0) << result.err;
        return temp.json("report.json");
    };
    EXPECT_EQ(replay("scene.json")["bodies"].size(), 3U);
    EXPECT_EQ(replay("recording-saved.json")["bodies"].size(), 9U);
    EXPECT_EQ(replay("recording-slicing.json")["cuts"], 6);
    EXPECT_GT(replay("recording-toss.json")["score"], 0);
    const Json report = replay("recording-every-command.json");
    expect_nothing_lost(
        R"({"cuts": 2, "rail_t": 0.25, "lesson": {"topic": "cut", "step": 5}, "track": {"closed": false}})"_json,
        report);
    ASSERT_EQ(report["bodies"].size(), 5U);
    expect_fields(report["bodies"][0], {"model", "volume", "mass", "position", "open_edges", "asleep"});
}

TEST(Release, CommandsKeepTheirFlags) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> flags{
        {"", {"--scene", "--size", "--quality", "--report", "--record", "--version"}},
        {"cut", {"--plane", "--out", "--format", "--interior", "--json", "--force"}},
        {"bend", {"--track", "--out", "--t", "--forward", "--up", "--fit", "--force"}},
        {"info", {"--json"}},
        {"bench", {"--plane", "--json"}},
        {"replay", {"--screenshot", "--frames", "--report", "--size", "--quality", "--bare", "--force"}},
        {"gallery", {"--out", "--force"}}};
    for (const auto& [name, list] : flags) {
        const std::string help = TempFolder().kerf(name + " --help").out;
        for (const std::string& flag : list) EXPECT_THAT(help, HasSubstr(flag + " ")) << name;
    }
}

TEST(Release, JsonOutputKeepsItsFields) {
    const TempFolder temp;
    const Json cut = Json::parse(temp.kerf("cut cube --plane 1,0,0,0 --out pieces --json").out);
    expect_fields(cut, {"pieces", "repairs", "warnings", "notes"});
    expect_fields(cut["pieces"][0], {"file", "triangles", "volume", "open_edges"});
    const Json info = Json::parse(temp.kerf("info cube --json").out);
    expect_fields(info, {"triangles", "vertices", "materials", "bounds", "volume", "area", "centre", "closed",
                         "open_edges", "non_manifold_edges", "repairs", "warnings"});
    expect_fields(info["bounds"], {"min", "max"});
    const Json bench = Json::parse(temp.kerf("bench cube --json").out);
    expect_fields(bench, {"triangles", "cut_ms", "median_ms", "pieces", "stage_ms"});
    EXPECT_GT(bench["prepare_ms"], 0.0);
    expect_fields(bench["stage_ms"], {"classify", "split", "outline", "cap", "separate", "assemble"});
}

}  // namespace
}  // namespace kerf::test
