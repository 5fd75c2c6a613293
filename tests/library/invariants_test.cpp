// Each rule of a Shape is broken on purpose, to show that the validator notices.
#include <gmock/gmock.h>

#include "helpers/shapes.hpp"
#include "kerf/cut.hpp"
#include "library/shape/shape_data.hpp"

namespace kerf::test {
namespace {

using ::testing::HasSubstr;

template <class Damage>
std::string fault_after(const Damage& damage) {
    ShapeData shape = ShapeData::of(prepare(joined({cube(), moved(cube(), {3, 0, 0})})));
    damage(shape);
    return find_broken_invariant(shape);
}

TEST(Invariants, HoldForAPreparedShapeAndItsPieces) {
    EXPECT_EQ(fault_after([](ShapeData&) {}), "");
    const CutResult result = cut(prepare(nested_balls({1.0, 0.7, 0.4})), {{1, 2, 3}, 0.1});
    ASSERT_EQ(result.pieces.size(), 4U);
    for (const Piece& piece : result.pieces) EXPECT_EQ(find_broken_invariant(ShapeData::of(piece.shape)), "");
}

TEST(Invariants, EachBrokenRuleIsNamed) {
    EXPECT_THAT(fault_after([](ShapeData& s) { s.welds.pop_back(); }), HasSubstr("values for each vertex"));
    EXPECT_THAT(fault_after([](ShapeData& s) { s.welds.back() = 0; }), HasSubstr("is welded to one that"));
    EXPECT_THAT(fault_after([](ShapeData& s) { s.blocks[0].bounds.high.x -= 0.1F; }), HasSubstr("a block"));
    EXPECT_THAT(fault_after([](ShapeData& s) { s.shells[0].solid = 7; }), HasSubstr("no solid"));
    EXPECT_EQ(fault_after([](ShapeData& s) { s.mesh.vertices[5].normal *= 2.0F; }),
              "vertex 5 has no unit normal");
    EXPECT_THAT(fault_after([](ShapeData& s) { s.source_info.reach = 0.1F; }), HasSubstr("lies beyond"));
    EXPECT_THAT(fault_after([](ShapeData& s) { s.mesh.triangles[4].corners[0] = 999; }),
                HasSubstr("triangle 4 has an index"));
    EXPECT_THAT(fault_after([](ShapeData& s) { s.mesh.triangles[4].flags |= flag::kPatch; }),
                HasSubstr("triangle 4 still has a flag"));

    EXPECT_THAT(fault_after([](ShapeData& s) { s.mesh.triangles.clear(); }), HasSubstr("no triangles"));
    EXPECT_THAT(fault_after([](ShapeData& s) { s.mesh.triangles[0].flags = flag::kSheet; }),
                HasSubstr("closed shell has a sheet"));
    EXPECT_THAT(fault_after([](ShapeData& s) { s.shells.pop_back(); }), HasSubstr("do not cover"));
    EXPECT_THAT(fault_after([](ShapeData& s) { s.mesh.triangles[0].corners[0] = s.welds.back(); }),
                HasSubstr("another shell"));
    EXPECT_THAT(fault_after([](ShapeData& s) {
                    s.contacts.push_back({ContactKind::Tie, {0, 0}, {1, 99}});
                }),
                HasSubstr("a contact"));
    EXPECT_THAT(fault_after([](ShapeData& s) { s.channels.emplace_back(); }), HasSubstr("channel"));
    EXPECT_THAT(fault_after([](ShapeData& s) { s.mesh.triangles[1] = s.mesh.triangles[0]; }),
                HasSubstr("open edge"));
}

#ifndef NDEBUG
TEST(Invariants, ADebugBuildRefusesToFinishABrokenShape) {
    ShapeData shape = ShapeData::of(prepare(cube()));
    shape.welds.pop_back();
    EXPECT_THROW(static_cast<void>(std::move(shape).finish()), std::logic_error);
}
#endif

}  // namespace
}  // namespace kerf::test
