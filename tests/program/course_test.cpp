// The course and the lessons: every step, every formula on screen, and the figures that the learner handles.
#include <regex>

#include <set>
#include "app/session/actions.hpp"
#include "app/session/course_actions.hpp"
#include "app/session/course_link.hpp"
#include "app/session/lesson_json.hpp"
#include "formula_reader.hpp"
#include "helpers/error_of.hpp"
#include "helpers/in_app.hpp"
#include "lesson/course/figures.hpp"
#include "lesson/markup.hpp"
#include "support/random.hpp"
#include "support/text.hpp"

namespace kerf::test {
namespace {

using ::testing::HasSubstr;

// The numbers on screen have four digits. This finds how far their rounding can move a formula's value.
double rounding_error_of(const std::string& formula, const Quantities& known) {
    const glm::dvec3 plain = FormulaReader::evaluate(formula, known).value;
    double error = 0.0;
    for (const auto& [name, quantity] : known) {
        for (int axis = 0; axis < (quantity.is_number ? 1 : 3); ++axis) {
            Quantities moved = known;
            moved[name].value += 5e-4 * max_component(glm::abs(quantity.value)) *
                                 (quantity.is_number ? glm::dvec3(1.0) : glm::dmat3(1.0)[axis]);
            error += max_component(glm::abs(FormulaReader::evaluate(formula, moved).value - plain));
        }
    }
    return error + 6e-4 * max_component(glm::abs(plain)) + 1e-9;
}

// Returns the number of formulas.
int check_formulas(const Worksheet& values) {
    Quantities known;
    int count = 0;
    for (const Worksheet::Row& row : values.rows()) {
        if (row.name.empty()) continue;
        const Quantity shown = FormulaReader::evaluate(row.text, {});
        if (!row.formula.empty()) {
            const Quantity worked = FormulaReader::evaluate(row.formula, known);
            EXPECT_EQ(worked.is_number, shown.is_number) << row.formula;
            EXPECT_LE(max_component(glm::abs(worked.value - shown.value)),
                      rounding_error_of(row.formula, known))
                << row.name << " = " << row.formula << " = " << row.text;
            ++count;
        }
        known[row.name] = shown;
    }
    return count;
}

std::string remarks_on(const Page& page) {
    std::string text;
    for (const Worksheet::Row& row : page.values.rows())
        text += row.name + " " + row.formula + " " + row.text + "\n";
    for (const Page::Key& key : page.legend) text += key.meaning + "\n";
    return text;
}

struct InCourse : InApp {
    template <class Visit>
    void for_each_step(const Visit& visit) {
        resume_course(app);
        for (std::string before; before != link_to_open_step(app.session()); step_course(app, 1)) {
            before = link_to_open_step(app.session());
            SCOPED_TRACE(before);
            visit(course().step());
        }
        EXPECT_EQ(course().chapter_number, course().chapter_count);
        EXPECT_TRUE(app.notifications().empty());
    }

    [[nodiscard]] const Course& course() { return app.session().course().value(); }

    std::string after_clicks(const std::vector<int>& clicks) {
        StepState state = course().state;
        state.clicks = clicks;
        apply(command::Figure{state});
        return remarks_on(app.page(1.0));
    }
};

TEST_F(InCourse, EachFormulaGivesItsValueFromTheNumbersOnScreen) {
    Random random;
    int formulas = 0;
    for_each_step([&](const CourseStep& step) {
        formulas += check_formulas(app.page(1.0).values);
        for (int round = 0; round < 60 && !step.figure.empty(); ++round) {
            StepState state = step.start;
            for (glm::dvec2& point : state.points) {
                for (int axis = 0; axis < 2 && random.below(2) == 0; ++axis)
                    point[axis] = static_cast<double>(random.below(9));
            }
            state.slider = static_cast<int>(random.below(28)) - 1;
            for (int click = 0; click < round % 20; ++click)
                state.clicks.push_back(static_cast<int>(random.below(12)) - 1);
            check_formulas(figure_page(step.figure, state).values);
        }
    });
    EXPECT_GT(formulas, 40);
}

TEST_F(InCourse, TheFormulasOfALessonHoldOnTheUsersOwnCut) {
    for (const char* model : {"apple", "cube", "coconut", "banana"}) {
        apply(command::OpenScene{"peg"});
        apply(command::Spawn{
            model, {.at = glm::dvec2(0.2, 0.1), .turn = glm::dvec3(20, 50, 10), .scale = {1.0, 1.4, 0.8}}});
        const ViewPoint middle = seen(all().back().motion.pose.position);
        apply(command::Swipe{{middle - ViewPoint(0.3, 0.1), middle + ViewPoint(0.3, 0.11)}});
        int formulas = 0;
        for (std::size_t step = 0; step < kCutSteps; ++step) {
            apply(command::Teach{{Topic::Cut, static_cast<double>(step) + kEndOfStep}});
            formulas += check_formulas(app.page(1.0).values);
        }
        EXPECT_EQ(formulas, 11) << model;
    }
}

TEST_F(InCourse, NoWordIsUsedBeforeItIsExplained) {
    std::string so_far;
    for_each_step([&](const CourseStep& step) {
        for (const GlossaryEntry& entry : step.words) {
            const std::string word =
                std::regex_replace(lower_case(entry.word), std::regex(R"(\(.*)"), R"(\()");
            EXPECT_FALSE(
                std::regex_search(so_far, std::regex("\\b" + word + (word.ends_with('(') ? "" : "s?\\b"))))
                << entry.word;
        }
        std::string text = step.title + " " + step.text + " " + step.task + " " + remarks_on(app.page(1.0));
        for (const std::string& line : step.code)
            text += std::regex_replace(line, std::regex("[{}]"), "") + "\n";
        if (step.question) text += step.question->ask + step.question->because;
        for (const TextSpan& span : spans_of(text)) so_far += lower_case(span.text);
    });
    EXPECT_EQ(so_far.find_first_of("{|}"), std::string::npos) << "a mark is misspelt";
}

TEST_F(InCourse, EachChapterOpensWithAFruitAsksAQuestionAndEndsWithAFunctionOrTwo) {
    std::set<int> asking;
    for_each_step([&](const CourseStep& step) {
        if (course().step_index == 0) {
            EXPECT_FALSE(step.commands.empty());
        }
        EXPECT_GE(step.write.size(), course().is_last_step() ? 1U : 0U);
        EXPECT_LE(step.write.size(), 2U);
        const std::vector<CodeLine> code = code_lines_of(step.code, app.page(1.0).lit_line);
        EXPECT_TRUE(step.number.step == 0 || std::ranges::any_of(code, &CodeLine::is_lit));
        for (const TextSpan& span : spans_of(step.text))
            EXPECT_TRUE(!span.is_new || step.entry_for(span.text)) << span.text;
        if (step.question) asking.insert(course().chapter_number);
    });
    EXPECT_EQ(std::ssize(asking), course().chapter_count);
}

// Links, recordings and progress that were stored with release 0.2 name these steps.
TEST_F(InCourse, TheNumbersOfStepsDoNotMove) {
    for (const auto& [chapter, step, figure] : {std::tuple(1, 2, "vectors"),
                                                {1, 7, "signs"},
                                                {2, 5, "coplanar"},
                                                {3, 6, "four-meet"},
                                                {4, 3, "cap-uvs"},
                                                {5, 2, "ear-test"},
                                                {6, 6, "ears-with-hole"},
                                                {7, 3, "cavity"},
                                                {8, 3, "carry-up"},
                                                {9, 2, "walls"}}) {
        open_link(app, fmt::format("chapter={}&step={}", chapter, step));
        EXPECT_EQ(course().step().figure, figure);
    }
    for (const char* label : {"0", "0b", "2", "2d"}) {
        open_link(app, std::string("chapter=1&step=") + label);
        EXPECT_EQ(label_of(course().step().number), label);
    }
}

TEST_F(InCourse, BreakItOpensOnAShortcutThatFailsAndOffersACutForEachOther) {
    for (std::size_t k = 0; k < kShortcuts; ++k) {
        apply(command::Show{"cube"});
        drag({-1, 0.02}, {1, 0.05});
        toggle_lesson(app, Topic::Shortcuts);
        const auto fails = [&] {
            return app.lesson().is_broken_by(app.lesson().view().shortcut, app.scene().camera);
        };
        EXPECT_TRUE(fails());
        press_lesson_button(app, std::to_string(k + 1));
        EXPECT_EQ(lesson_json(app)["offers"].size(), fails() ? 0U : 1U);
        press_lesson_button(app, "break");
        EXPECT_EQ(app.lesson().step(), k);
        EXPECT_TRUE(fails()) << k;
        apply(command::Leave{});
        EXPECT_EQ(all().size(), 2U);
    }
}

TEST_F(InCourse, EarsAreClippedByHandRoundAHole) {
    open_step(app, 6, {6});
    EXPECT_THAT(after_clicks({0}), HasSubstr("a is no ear: e lies in its triangle"));
    EXPECT_THAT(after_clicks({3}), HasSubstr("f is no ear: the outline turns right"));
    std::vector<int> clicks(80);
    for (std::size_t k = 0; k < clicks.size(); ++k) clicks[k] = static_cast<int>(k % 10);
    EXPECT_THAT(after_clicks(clicks), HasSubstr("Triangles so far: 8. The cap is complete."));
    double area = 0.0;
    const Page page = app.page(1.0);
    for (const Overlay::Patch& patch : page.diagram.value().overlay.patches)
        area += std::abs(area_vector(patch.corners).z);
    EXPECT_EQ(area, 8 * 8 - 2 * 2);
}

TEST_F(InCourse, TheDefaultFiguresShowWhatTheirTextsSay) {
    const auto remarks_at = [&](int chapter, int step) {
        open_step(app, chapter, {step});
        return remarks_on(app.page(1.0));
    };
    EXPECT_THAT(remarks_at(2, 2), HasSubstr("The last digits differ"));
    EXPECT_THAT(remarks_at(3, 7), HasSubstr("8 crossed triangles give 4 segments"));
    const std::string area = remarks_at(4, 1);
    EXPECT_THAT(area, HasSubstr("/ 2 " + course().step().question.value().choices[0] + "\n"));
    EXPECT_THAT(remarks_at(6, 4), HasSubstr("a side is in the way"));
    EXPECT_THAT(remarks_at(6, 5),
                HasSubstr("(6, 4): this corner opens away from m\n  (6, 4): the bridge goes here"));
    remarks_at(8, 6);
    EXPECT_GE(std::ranges::count(app.page(1.0).overlay.labels, "flip", &Overlay::Label::text), 4);
}

TEST_F(InCourse, AClickOnAnyPartOfACornersDotPicksIt) {
    for (const ViewPoint& offset :
         {ViewPoint(0.0), {0.015, 0.0}, {-0.015, 0.0}, {0.0, 0.015}, {0.0, -0.015}}) {
        open_step(app, 1, {8});
        const Page page = app.page(1.0);
        ASSERT_EQ(page.overlay.dots.size(), 3U);
        for (std::size_t k = 0; k < 3; ++k) {
            const ViewPoint at = seen(page.overlay.dots[k].at) + offset;
            drag(at, at);
            EXPECT_EQ(app.page(1.0).picked.at(0), fmt::format("Vertex {}", k));
        }
    }
}

TEST_F(InCourse, TheEyeStaysBetweenThePanelsAndACubesTriangleBecomesThree) {
    for (const double degrees : {0.0, 40.0, 90.0, 150.0, 260.0}) {
        apply(command::Show{"cube"});
        const ViewPoint along(std::cos(glm::radians(degrees)), std::sin(glm::radians(degrees)));
        drag(0.03 - 0.8 * along, 0.03 + 0.8 * along);
        apply(command::Teach{{Topic::Cut, kEndOfStep}});
        const ViewPoint eye =
            app.page(1.0).draw_list.camera.project(app.scene().last_cut.value().blade.value().eye).value();
        EXPECT_LT(std::abs(eye.x), 0.76) << degrees;
        EXPECT_LT(std::abs(eye.y - 0.2), 0.75) << degrees;
        apply(command::Teach{{Topic::Cut, 4.0 + kEndOfStep}});
        EXPECT_EQ(app.page(1.0).inset.patches.size(), 3U) << degrees;
    }
}

TEST_F(InCourse, MatchingByDistanceCracksBothCapsAndTurnsNeither) {
    apply(command::Show{"apple"});
    drag({-1, -0.2}, {1, 0.3});
    apply(command::Teach{{Topic::Cut}});
    for (const Section& section : app.lesson().traced()->trace.sections.sides) {
        const CappedSide side = cap_side(*app.lesson().traced(), section, Shortcut::MatchByDistance);
        EXPECT_FALSE(side.open_edges.empty());
        EXPECT_LT(side.overlap, 0.01);
    }
}

TEST_F(InCourse, TheKnifesLessonExplainsTheUsersOwnStroke) {
    open_step(app, 9, {3});
    EXPECT_EQ(app.ui_state().tool, Tool::Knife);
    apply(command::Carve{
        {.points = {{-0.05, 0.4, 0}, {0, 0.1, 0}, {0.05, 0.4, 0}}, .along = glm::dvec3(0, 0, 1)}});
    explain_last_cut(app);
    EXPECT_FALSE(app.session().shows_course_step());
    EXPECT_THAT(remarks_on(app.page(1.0)), HasSubstr("2 facets"));
    step_lesson(app, 3);
    EXPECT_THAT(remarks_on(app.page(1.0)), HasSubstr("left 2 pieces"));
    close_lesson_or_visit(app);
    EXPECT_TRUE(app.session().shows_course_step());
    EXPECT_EQ(all().size(), 2U);
}

TEST_F(InCourse, PlayingAndExplainingStayInTheStep) {
    open_step(app, 3, {7});
    toggle_pause(app);
    wait(1.0);
    EXPECT_TRUE(app.lesson().view().playing);
    wait(5.0);
    EXPECT_FALSE(app.lesson().view().playing);
    explain_last_cut(app);
    EXPECT_TRUE(app.session().shows_course_step() && app.lesson().open());
}

TEST_F(InCourse, ALinkHoldsAStepAndItsPlaneAndIsChecked) {
    open_link(app, "utm=mail&chapter=3&step=7&plane=0,2,0,0.18");
    EXPECT_EQ(link_to_open_step(app.session()), "chapter=3&step=7&plane=0,1,0,0.09");
    for (const char* bad :
         {"step=2", "chapter=0", "chapter=x", "chapter=99", "chapter=1&step=99", "chapter=1&step=1z",
          "chapter=1&step=b", "chapter=1&plane=1,2,3", "chapter=1&plane=0,0,0,1", "chapter=1&plane=nan,1,0,0",
          "chapter=1&plane=1,0,0,0,5", "chapter=1&plane=0,1,0,1e13", "chapter=1&plane=-1e13,1,0,0"}) {
        app.update(1000.0);
        open_link(app, bad);
        EXPECT_EQ(app.notifications().size(), 1U) << bad;
        EXPECT_EQ(course().chapter_number, 3) << bad;
    }
}

TEST(Course, ProgressOutlivesARunAndANewChapterInFront) {
    const TempFolder temp;
    const auto resumed = [&] {
        auto app = std::make_unique<AppController>(Assets(built_assets().data(), temp / ""));
        app->load_settings();
        resume_course(*app);
        return app;
    };
    const auto first = resumed();
    open_step(*first, 1, {8});
    step_course(*first, 1);
    open_link(*first, "chapter=2&step=7");
    open_step(*first, 3, {4, 1});
    temp.put("course/0-mine.json", "{");
    const auto second = resumed();
    EXPECT_EQ(second->session().course().value().step().title,
              first->session().course().value().step().title);
    EXPECT_THAT(second->progress().place().finished, ::testing::ElementsAre("1-signs"));
}

TEST(Course, ABadChapterIsRefusedWithItsCause) {
    const TempFolder temp;
    const auto error_for = [&](const std::string& step) {
        return error_of([&] {
            return read_chapter(temp.put(
                "c.json",
                R"({"version": 2, "title": "T", "steps": [{"title": "S", "text": "", )" + step + "}]}"));
        });
    };
    EXPECT_THAT(error_for(R"("figure": "eras")"), HasSubstr("steps[0].figure: there is no 'eras'"));
    EXPECT_THAT(error_for(R"("figure": "turn", "points": [[1, 1]])"), HasSubstr("steps[0].points"));
    EXPECT_THAT(error_for(R"("question": {"ask": "", "choices": ["a"], "answer": 2, "because": ""})"),
                HasSubstr("question.answer"));
}

}  // namespace
}  // namespace kerf::test
