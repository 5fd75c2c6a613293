#include "library/shape/shape_data.hpp"

#include <stdexcept>

#include "library/geometry/channel_values.hpp"

namespace kerf {
namespace {

Index checked_index(const Mesh& mesh, std::size_t triangle) {
    if (triangle >= mesh.triangles.size())
        throw Error("triangle " + std::to_string(triangle) + " is out of range");
    return static_cast<Index>(triangle);
}

}  // namespace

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
    return cut_number_of(mesh().triangles[checked_index(mesh(), triangle)]);
}

std::size_t Shape::part_count() const {
    return ShapeData::of(*this).source_info.part_count;
}

std::size_t Shape::part_of(std::size_t triangle) const {
    const ShapeData& data = ShapeData::of(*this);
    return data.shells[data.locate(checked_index(data.mesh, triangle)).shell].part;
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
                      old.triangles.moved_to(count_of(mesh.triangles)),
                      old.blocks.moved_to(count_of(blocks)),
                      old.kind,
                      count_of(shells),
                      old.part};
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

void ShapeData::append(const ShapeData& more) {
    const Index first = count_of(shells);
    for (Index s = 0; s < more.shells.size(); ++s) {
        append_shell(more, s);
        shells.back().solid = first + more.shells[s].solid;
    }
    for (Contact& contact : append_range(contacts, std::span(more.contacts))) {
        contact.first.shell += first;
        contact.second.shell += first;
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

void number_parts(ShapeData& shape, std::span<const double> volumes) {
    std::vector<std::pair<double, Index>> order;
    for (Index s = 0; s < shape.shells.size(); ++s) {
        if (shape.shells[s].solid == s)
            order.emplace_back(shape.shells[s].kind == ShellKind::Solid ? -volumes[s] : 0.0, s);
    }
    std::ranges::sort(order);
    for (Index part = 0; part < order.size(); ++part) shape.shells[order[part].second].part = part;
    for (Shell& shell : shape.shells) shell.part = shape.shells[shell.solid].part;
    shape.source_info.part_count = count_of(order);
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
