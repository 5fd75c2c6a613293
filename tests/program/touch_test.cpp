// Fingers on the picture of a tablet. tests/web drives real touch events through a browser.
#include "app/tools/touch_gestures.hpp"
#include "app/ui/draw_overlay.hpp"
#include "helpers/in_app.hpp"

namespace kerf::test {
namespace {

struct WithFingers : InApp {
    WithFingers() { apply(command::Show{"apple"}); }

    TouchGestures fingers{app, mouse};
};

TEST_F(WithFingers, SpreadingToTwiceTheDistanceHalvesTheCamerasAndDoesNotTurnIt) {
    const Camera before = app.scene().camera;
    fingers.press(7, {-0.1, 0.0});
    fingers.press(8, {0.1, 0.0});
    fingers.move(7, {-0.2, 0.0});
    fingers.move(8, {0.2, 0.0});
    EXPECT_NEAR(app.scene().camera.distance, before.distance / 2.0, 1e-9);
    EXPECT_NEAR(app.scene().camera.yaw, before.yaw, 1e-9);
}

TEST_F(WithFingers, MovingBothOrbitsAsTheMouseWould) {
    const Camera expected = app.scene().camera.orbited({0.3, 0.0});
    fingers.press(1, {0.0, -0.2});
    fingers.press(2, {0.0, 0.2});
    fingers.move(1, {0.3, -0.2});
    fingers.move(2, {0.3, 0.2});
    EXPECT_NEAR(app.scene().camera.yaw, expected.yaw, 1e-9);
    EXPECT_NEAR(app.scene().camera.distance, expected.distance, 1e-9);
}

TEST_F(WithFingers, ThreePan) {
    const Camera expected = app.scene().camera.panned({0.3, 0.0});
    for (const int finger : {1, 2, 3}) fingers.press(finger, {0.0, 0.1 * finger});
    for (const int finger : {1, 2, 3}) fingers.move(finger, {0.3, 0.1 * finger});
    EXPECT_NEAR(glm::distance(app.scene().camera.target, expected.target), 0.0, 1e-9);
    EXPECT_EQ(app.scene().camera.distance, expected.distance);
}

TEST_F(WithFingers, ASecondFingerCallsOffTheFirstOnesSwipe) {
    fingers.press(1, {-0.9, 0.0});
    mouse.press(Button::Left, {-0.9, 0.0}, {});
    mouse.move({0.9, 0.0}, {});
    fingers.press(2, {0.5, 0.5});
    fingers.release(2);
    EXPECT_TRUE(fingers.is_active()) << "the first finger is still down";
    fingers.release(1);
    mouse.release(Button::Left, {0.9, 0.0});
    EXPECT_FALSE(fingers.is_active());
    EXPECT_EQ(all().size(), 1U);
}

TEST(Tablet, AFingerPointsAtWhatIsDrawnUnderItHoweverTheScreenIsHeld) {
    const Camera camera;
    const glm::dvec3 board_corner(0.4, 0.0, 0.1);
    for (const glm::vec2 window : {glm::vec2(1024, 768), {800, 800}, {768, 1024}, {390, 844}}) {
        const glm::dvec4 clip = camera.world_to_clip(window.x / window.y) * glm::dvec4(board_corner, 1.0);
        const glm::vec2 drawn_at = window * glm::vec2(1.0 + clip.x / clip.w, 1.0 - clip.y / clip.w) / 2.0F;
        const ViewPoint seen = camera.project(board_corner).value();
        EXPECT_LT(glm::distance(to_view(drawn_at, window), seen), 1e-5) << window.x;
        EXPECT_LT(glm::distance(to_window(seen, window), drawn_at), 0.01F) << window.x;
        EXPECT_EQ(drawn_at.x < window.x, window.x != window.y) << "only a square window loses the sides";
    }
}

}  // namespace
}  // namespace kerf::test
