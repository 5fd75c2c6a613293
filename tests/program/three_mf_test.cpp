// Reading and writing 3MF.
#include <fmt/format.h>

#include "helpers/model_checks.hpp"
#include "helpers/shapes.hpp"
#include "kerf/measure.hpp"
#include "support/zip.hpp"

namespace kerf::test {
namespace {

using ::testing::HasSubstr;

constexpr const char* kThreeMfWedge =
    R"(<mesh><vertices><vertex x="0" y="0" z="0"/><vertex x="6" y="0" z="0"/>
    <vertex x="0" y="6" z="0"/><vertex x="0" y="0" z="6"/></vertices><triangles>
    <triangle v1="0" v2="2" v3="1"/><triangle v1="0" v2="1" v3="3"/><triangle v1="0" v2="3" v3="2"/>
    <triangle v1="1" v2="2" v3="3" {}/></triangles></mesh>)";

struct ThreeMf : ::testing::Test {
    TempFolder temp;
    std::vector<std::pair<std::string, std::string>> parts{
        {"_rels/.rels",
         R"(<Relationships><Relationship Target="/3D/main.model" Type="x/3dmodel"/></Relationships>)"}};

    static std::string wedge(const std::string& last_face = "") {
        return fmt::format(kThreeMfWedge, last_face);
    }

    Model read(const std::string& resources, const std::string& items, const std::string& unit = "") {
        parts.emplace_back("3D/main.model",
                           fmt::format("<model {}><resources>{}</resources><build>{}</build></model>", unit,
                                       resources, items));
        const std::string archive = write_zip(parts);
        parts.pop_back();
        return import_model(temp.put("in.3mf", archive));
    }
};

TEST_F(ThreeMf, ASlicersProjectHasItsObjectsInOtherParts) {
    parts.emplace_back("3D/Objects/one.model", "<model><resources><object id='1'>" +
                                                   wedge("paint_color='8'") +
                                                   "</object><object id='2' type='other'>" + wedge() +
                                                   "</object></resources></model>");
    const Model model = read(
        R"(<object id="1"><components><component p:path="/3D/Objects/one.model" objectid="1" transform="-1 0 0 0 1 0 0 0 1 0 0 0"/>
           <component p:path="/3D/Objects/one.model" objectid="2"/></components></object>)",
        R"(<item objectid="1"/><item objectid="1" transform="1 0 0 0 1 0 0 0 2 20 0 0"/>)");
    expect_bounds_of(model, {-6, 0, 0}, {20, 6, 12});
    EXPECT_NEAR(mass_properties(model.mesh).volume, 36.0 + 72.0, 1e-9);
    EXPECT_EQ(model.space.metres_per_unit, 1e-3);
    EXPECT_THAT(
        model.warnings,
        ::testing::ElementsAre(
            "Kerf leaves out a slicer's supports and modifiers; the colours that were painted in a slicer"));
}

TEST_F(ThreeMf, AFaceHasItsOwnColoursOrItsObjectsMaterial) {
    const Model model = read(
        R"(<basematerials id="1"><base name="no" displaycolor="#000000"/><base name="red" displaycolor="#FF0000"/></basematerials>
           <c:colorgroup id="2"><c:color color="#00ff00"/><c:color color="#0000FFFF"/></c:colorgroup>
           <object id="3" pid="1" pindex="1">)" +
            wedge(R"(pid="2" p1="0" p2="1" p3="0")") + "</object>",
        "<item objectid='3'/>", "unit='inch'");
    EXPECT_EQ(model.space.metres_per_unit, 0.0254);
    EXPECT_LT(glm::distance(model.materials[model.mesh.triangles[0].material].color, glm::vec3(1, 0, 0)),
              1e-6F);
    const auto [corners, material, flags] = model.mesh.triangles.at(3);
    EXPECT_EQ(model.materials[material].color, glm::vec3(1.0F));
    EXPECT_EQ(model.mesh.vertices[corners[0]].color, glm::u8vec4(0, 255, 0, 255));
    EXPECT_EQ(model.mesh.vertices[corners[1]].color, glm::u8vec4(0, 0, 255, 255));
}

TEST_F(ThreeMf, AFaultIsNamed) {
    const std::string item = "<item objectid='1'/>";
    const auto fault = [&](const std::string& object, const std::string& unit = "") {
        return error_of([&] { return read("<object id='1'>" + object + "</object>", item, unit); });
    };
    EXPECT_THAT(fault(wedge(), "unit='ell'"), HasSubstr("'ell' is no unit"));
    EXPECT_THAT(fault(wedge("pid='7' p1='0'")), HasSubstr("the number '7'"));
    EXPECT_THAT(fault("<mesh><triangles><triangle v1='0'/></triangles></mesh>"), HasSubstr("out of range"));
    EXPECT_THAT(fault("<mesh>"), HasSubstr("no valid XML"));
    EXPECT_THAT(fault("<components><component objectid='1'/><component objectid='1'/></components>"),
                HasSubstr("cycle"));
    EXPECT_THAT(fault("<components><component p:path='/gone' objectid='1'/></components>"),
                HasSubstr("lacks the part '/gone'"));
    const std::string whole = read_file(temp / "in.3mf");
    EXPECT_THAT(error_of([&] { return import_model(temp.put("in.3mf", whole.substr(0, whole.size() / 2))); }),
                HasSubstr("cut off"));
}

TEST_F(ThreeMf, PiecesGoIntoOneFileWithTheirUnitAndTextures) {
    const Json report = report_of(temp, "cut apple --plane 1,0,0,0 --format 3mf --one-file --out out");
    const Model model = import_model(temp / "out/pieces.3mf");
    EXPECT_EQ(model.space.metres_per_unit, 1.0);
    EXPECT_THAT(model.warnings, ::testing::IsEmpty());
    EXPECT_NEAR(mass_properties(model.mesh).volume, report_of(temp, "info apple")["volume"].get<double>(),
                1e-6);
    EXPECT_GE(std::ranges::count_if(model.materials.skin,
                                    [](const Material& m) { return m.texture.image != nullptr; }),
              3);
    const std::string text =
        read_zip_entry(read_file(temp / "out/pieces.3mf"), "3D/3dmodel.model", 1U << 30U).value_or("");
    EXPECT_THAT(text, ::testing::AllOf(HasSubstr("name=\"piece-000\""), HasSubstr("name=\"piece-001\"")));
}

TEST_F(ThreeMf, AModelWithoutAUnitIsWrittenInMillimetresAndItsNamesStayText) {
    temp.put("a.obj",
             "usemtl \"/><x&\nv 0 0 0\nv 6 0 0\nv 0 6 0\nv 0 0 6\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n");
    report_of(temp, "cut a.obj --plane 0,0,1,3 --format 3mf --out out");
    const Model model = import_model(temp / "out/piece-000.3mf");
    EXPECT_EQ(model.space.metres_per_unit, 1e-3);
    EXPECT_EQ(model.materials.skin.at(0).name, "\"/><x&");
    EXPECT_EQ(count_edges(model.mesh).open, 0U);
    EXPECT_EQ(mass_properties(model.mesh).volume, 4.5);
}

}  // namespace
}  // namespace kerf::test
