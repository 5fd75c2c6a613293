#include "library/shape/shape_data.hpp"

#include <stdexcept>

#include "library/geometry/channel_values.hpp"

namespace kerf {

Shape::Shape(std::shared_ptr<const ShapeData> data) : data_(std::move(data)) {}

const Mesh& Shape::mesh() const {
    return ShapeData::of(*this).mesh;
}

std::shared_ptr<const Mesh> Shape::shared_mesh() const {
    return {data_, &mesh()};
}

double Shape::model_size() const {
    return ShapeData::of(*this).source_info.diagonal();
}

double Shape::tolerance() const {
    return ShapeData::of(*this).source_info.tolerance;
}

const Channels& Shape::channels() const {
    return ShapeData::of(*this).channels;
}

std::size_t Shape::cut_count() const {
    return ShapeData::of(*this).cut_count;
}

std::size_t Shape::cut_number(std::size_t triangle) const {
    if (triangle >= mesh().triangles.size())
        throw Error("triangle " + std::to_string(triangle) + " is out of range");
    return cut_number_of(mesh().triangles[triangle]);
}

const ShapeData& ShapeData::of(const Shape& shape) {
    if (!shape.data_) throw Error("the shape has been moved from, so it is empty");
    return *shape.data_;
}

Shape ShapeData::finish() && {
#ifndef NDEBUG
    if (const std::string fault = find_broken_invariant(*this); !fault.empty())
        throw std::logic_error("a bug in Kerf made an invalid shape: " + fault);
#endif
    return Shape(std::make_shared<const ShapeData>(std::move(*this)));
}

ShellTriangle ShapeData::locate(Index triangle) const {
    const Index shell = ShellFinder(*this).shell_of(mesh.triangles[triangle].corners[0]);
    return {shell, triangle - shells[shell].triangles.begin};
}

ShapeData ShapeData::empty_copy() const {
    ShapeData copy;
    copy.channels = empty_like(channels);
    copy.cut_count = cut_count;
    copy.source_info = source_info;
    return copy;
}

void ShapeData::append_shell(const ShapeData& from, Index shell) {
    const Shell& old = from.shells[shell];
    const Shell added{old.vertices.moved_to(count_of(mesh.vertices)),
                      old.triangles.moved_to(count_of(mesh.triangles)), old.blocks.moved_to(count_of(blocks)),
                      old.kind, count_of(shells)};
    shells.push_back(added);
    const Index shift = added.vertices.begin - old.vertices.begin;
    append_range(mesh.vertices, old.vertices.of(from.mesh.vertices));
    append_copy(channels, from.channels, old.vertices.begin, old.vertices.size());
    for (Index& weld : append_range(welds, old.vertices.of(from.welds))) weld += shift;
    for (Triangle& triangle : append_range(mesh.triangles, old.triangles.of(from.mesh.triangles))) {
        for (Index& corner : triangle.corners) corner += shift;
    }
    for (Block& block : append_range(blocks, old.blocks.of(from.blocks))) {
        const Index first_borrowed = count_of(borrowed);
        for (Index& vertex : append_range(borrowed, block.borrowed.of(from.borrowed))) vertex += shift;
        block = {
            block.triangles.moved_to(block.triangles.begin - old.triangles.begin + added.triangles.begin),
            block.vertices.moved_to(block.vertices.begin + shift), block.borrowed.moved_to(first_borrowed),
            block.bounds};
    }
}

void ShapeData::truncate(Index shell) {
    if (shell == shells.size()) return;
    const Shell first = shells[shell];
    mesh.vertices.resize(first.vertices.begin);
    mesh.triangles.resize(first.triangles.begin);
    for (Channel& channel : channels) channel.values.resize(channel.width * first.vertices.begin);
    welds.resize(first.vertices.begin);
    blocks.resize(first.blocks.begin);
    borrowed.resize(blocks.empty() ? 0 : blocks.back().borrowed.end);
    shells.resize(shell);
}

ShellKind kind_of(const VolumeAccumulator& totals, const Triangle& any, double tolerance) {
    if (is_sheet(any)) return ShellKind::Sheet;
    if (totals.is_flat(tolerance)) return ShellKind::Flat;
    return totals.volume() > 0.0 ? ShellKind::Solid : ShellKind::Cavity;
}

ShellKind measure_kind(const Mesh& mesh, IndexRange triangles, double tolerance) {
    VolumeAccumulator totals;
    for (const Triangle& triangle : triangles.of(mesh.triangles)) {
        if (is_sheet(triangle)) return ShellKind::Sheet;
        totals.add(corners_of(mesh, triangle));
    }
    return kind_of(totals, mesh.triangles[triangles.begin], tolerance);
}

}  // namespace kerf
