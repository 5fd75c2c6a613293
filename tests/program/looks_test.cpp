// These check what the eye is meant to notice, on pictures from the real renderer.
#include "app/window/window.hpp"
#include "content/fruit/fruit_model.hpp"
#include "helpers/in_app.hpp"
#include "io/json/recipe_file.hpp"
#include "render/gl/renderer.hpp"
#include "simulation/board/board_file.hpp"

namespace kerf::test {
namespace {

constexpr glm::ivec2 kLookSize(240, 180);

struct Looking : InApp {
    Looking() { empty_the_board(); }

    void empty_the_board() {
        apply(command::OpenScene{temp.put("empty.json", R"({"version": 3, "commands": []})").string()});
    }

    void look(const glm::dvec3& target, double yaw, double pitch, double distance) {
        apply(command::Look{Camera{target, yaw, pitch, distance}});
    }

    // The cut is upright, and runs away from the viewer.
    void halve(const std::string& fruit) {
        apply(command::Spawn{fruit, {.at = glm::dvec2(0.0), .turn = glm::dvec3(0.0, 0.0, 90.0)}});
        look(all().front().motion.pose.position, 0.0, 30.0, 0.6);
        apply(command::Swipe{{{0.0, 0.9}, {0.0, -0.9}}, false, true});
    }

    Image draft(DrawList draw_list) {
        draw_list.moment = ++pictures;
        renderer.draw(draw_list, kLookSize, Destination::Picture);
        return renderer.picture();
    }

    Image finished(DrawList draw_list) {
        draw_list.moment = ++pictures;
        do {
            renderer.refine_picture(draw_list, kLookSize);
        } while (!renderer.settled());
        return renderer.picture();
    }

    DrawList shown() { return app.session().page(1.0).draw_list; }

    // Returns the mean colour of the square that reaches this many pixels from the picture's middle.
    static glm::dvec3 middle_of(const Image& image, int reach) {
        glm::dvec3 sum(0.0);
        for (int y = -reach; y < reach; ++y) {
            for (int x = -reach; x < reach; ++x)
                sum += glm::dvec3(image.at(kLookSize.x / 2 + x, kLookSize.y / 2 + y));
        }
        return sum / (4.0 * reach * reach);
    }

    TempFolder temp;
    Window window{kLookSize, Display::None};
    Renderer renderer{built_assets().data() / "shaders", false};
    std::uint64_t pictures = 0;  // Each picture gets a moment of its own, so that none builds on the last.
};

TEST_F(Looking, AnAppleBrownsSlowlyInDraftsTooAndAnOrangeDoesNot) {
    for (const std::string fruit : {"apple", "orange"}) {
        empty_the_board();
        halve(fruit);
        wait(4.0);
        look(std::ranges::max(all(), {}, &Body::volume).motion.pose.position, 0.0, 80.0, 0.3);
        const auto paleness = [&](const Image& image) {
            const glm::dvec3 color = middle_of(image, 14);
            return color.g / color.r;
        };
        const double fresh = paleness(finished(shown()));
        EXPECT_NEAR(paleness(draft(shown())), fresh, 0.04) << fruit;
        wait(200.0);
        EXPECT_EQ(paleness(finished(shown())) < fresh - 0.06, fruit == "apple") << fruit;
    }
}

TEST_F(Looking, ANewFaceOfABrownAppleIsFreshAndABoardKeepsThat) {
    halve("apple");
    wait(100.0);
    apply(command::Dice{seen(all().front().motion.pose.position), Dicing::Wedges, 3});
    wait(2.0);
    const Body twice_cut =
        std::ranges::max(all(), {}, [](const Body& body) { return body.looks.exposures.size(); });
    ASSERT_EQ(twice_cut.looks.exposures.size(), 2U);
    EXPECT_NEAR(seconds_at(twice_cut.looks.exposures[1].step - twice_cut.looks.exposures[0].step), 100.0,
                2.0);
    const Board reopened = parse_board(board_bytes(app.session().board_to_save().value())).board;
    ASSERT_EQ(reopened.bodies.size(), all().size());
    for (std::size_t k = 0; k < all().size(); ++k) EXPECT_EQ(reopened.bodies[k].looks, all()[k].looks);
}

TEST_F(Looking, JuiceDarkensTheWoodLetsItsGrainShowAndDries) {
    look({0.0, 0.025, 0.0}, 0.0, 80.0, 0.25);
    DrawList wet = shown();
    const glm::dvec3 wood = middle_of(draft(wet), 10);
    wet.pools.push_back(
        {{0.0F, 0.025F, 0.0F}, {0.03F, 0.0F, 0.0F}, {0.0F, 0.0F, -0.03F}, {1.0F, 0.68F, 0.23F, 0.0F}});
    const Image pool = draft(wet);
    EXPECT_TRUE(glm::all(glm::lessThan(middle_of(pool, 10), 0.92 * wood)));
    std::set<int> shades;
    for (int y = 80; y < 100; ++y) shades.insert(pool.at(120, y).r);
    EXPECT_GT(shades.size(), 6U);
    wet.clock = 230.0F;
    EXPECT_GT(middle_of(draft(wet), 10).r, 0.96 * wood.r);
}

TEST_F(Looking, JuiceGathersUnderAFaceThatLiesOnTheBoardButABananaHasNone) {
    apply(command::Spawn{"orange", {.at = glm::dvec2(0.0)}});
    look(all().front().motion.pose.position, 0.0, 20.0, 0.5);
    apply(command::Dice{{0.0, 0.0}, Dicing::Slices, 6});
    wait(5.0);
    const auto has_seeped = [](const Stain& stain) { return stain.stretch == glm::dvec3(0.0); };
    EXPECT_TRUE(std::ranges::any_of(app.scene().juice.stains(), has_seeped));

    empty_the_board();
    halve("banana");
    wait(2.0);
    EXPECT_GT(all().size(), 1U);
    EXPECT_TRUE(app.scene().juice.stains().empty());
}

TEST_F(Looking, AMovingHeapHasDarkCrevices) {
    apply(command::Spawn{"watermelon", {.at = glm::dvec2(0.0)}});
    look({0.0, 0.06, 0.0}, 0.0, 35.0, 0.6);
    apply(command::Dice{{0.0, 0.0}, Dicing::Cubes, 6});
    wait(2.2);
    DrawList heap = shown();
    heap.shadows.clear();
    const Image shaded = draft(heap);
    for (DrawItem& item : heap.items) item.is_cut = false;
    const Image flat = draft(heap);
    int darkened = 0;
    for (std::size_t k = 0; k < flat.pixels.size(); ++k)
        darkened += shaded.pixels[k].r < 0.9 * flat.pixels[k].r ? 1 : 0;
    EXPECT_GT(darkened, kLookSize.x * kLookSize.y / 100);
}

// The face is turned from the window, so only what shines through it can tell the two apart.
TEST_F(Looking, AThinSliceGlowsAgainstTheLight) {
    const ModelAssetPtr lemon = load_model_asset("lemon", built_assets());
    const Shape half = cut(lemon->shape, {{1, 0, 0}, 0.006}).pieces.back().shape;
    DrawList draw_list;
    draw_list.camera = Camera{{0.0, 0.1, 0.0}, 90.0, 0.0, 0.25};
    DrawItem& item = draw_list.items.emplace_back(
        draw_item_of(half, lemon, glm::translate(glm::dmat4(1.0), {0.0, 0.1, 0.0})));
    const double thick = middle_of(finished(draw_list), 12).r;
    item.thickness = 0.002F;
    EXPECT_GT(middle_of(finished(draw_list), 12).r, 1.2 * thick);
}

TEST_F(Looking, NoTwoOrangesAreAlikeAndNoneIsRound) {
    for (int k = 0; k < 4; ++k) apply(command::Spawn{"orange"});
    std::set<double> volumes;
    std::set<float> ripeness;
    for (const Body& body : all()) {
        volumes.insert(body.volume);
        ripeness.insert(body.looks.ripeness);
    }
    EXPECT_EQ(volumes.size(), 4U);
    EXPECT_EQ(ripeness.size(), 4U);
    std::vector<float> radii;
    for (const Vertex& vertex : all().front().shape.mesh().vertices) {
        if (std::abs(vertex.position.y) < 0.003F)
            radii.push_back(std::hypot(vertex.position.x, vertex.position.z));
    }
    EXPECT_GT(std::ranges::max(radii), 1.03F * std::ranges::min(radii));
}

TEST_F(Looking, ADragonFruitLiesOnItsBodyAndNotOnItsBracts) {
    apply(command::Spawn{"dragon-fruit", {.at = glm::dvec2(0.0)}});
    wait(3.0);
    const Body& fruit = all().front();
    double lowest = 1.0;
    for (const Triangle& triangle : fruit.shape.mesh().triangles) {
        const glm::vec3& corner = fruit.shape.mesh().vertices[triangle.corners[0]].position;
        if (triangle.material == 0)
            lowest = std::min(lowest, (fruit.model_to_world() * glm::dvec4(corner, 1.0)).y);
    }
    EXPECT_NEAR(lowest, ground_height_at(fruit.motion.pose.position), 0.002);
}

TEST(Skin, KeepsBumpsThatAddUpToMoreThanOne) {
    const TempFolder temp;
    const auto skin_with = [&](const std::string& bump) {
        const std::string layer =
            R"({"pattern": "mottle", "color": "#888888", "size": [9, 9, 9], "bump": )" + bump + "}";
        const std::string recipe =
            R"({"version": 2, "outline": [[0, -20], [20, 0], [0, 20]], "relief": 0.1, "skin": [)" + layer +
            R"(], "flesh": [{"color": "#ffffff"}]})";
        return make_fruit(read_recipe(temp.put("plum.json", recipe))).materials.skin.front();
    };
    const Material low = skin_with("2");
    const Material high = skin_with("8");
    EXPECT_NEAR(high.relief, 4.0F * low.relief, 1e-6F);
    EXPECT_TRUE(high.texture.image->pixels == low.texture.image->pixels);
}

}  // namespace
}  // namespace kerf::test
