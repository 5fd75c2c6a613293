// Applies several cuts in turn, each to every piece so far.
#pragma once

#include <algorithm>
#include <iterator>
#include <utility>
#include <vector>

#include "kerf/cut.hpp"

namespace kerf {

/// `cut_once(piece, k)` makes cut number k and returns the new pieces. If it returns none, the piece stays.
template <class Whole, class CutOnce>
[[nodiscard]] std::vector<Whole> cut_repeatedly(const Whole& whole, std::size_t cuts,
                                                const CutOnce& cut_once) {
    std::vector<Whole> pieces{whole};
    for (std::size_t k = 0; k < cuts; ++k) {
        for (Whole& piece : std::exchange(pieces, {})) {
            std::vector<Whole> parts = cut_once(piece, k);
            if (parts.empty()) pieces.push_back(std::move(piece));
            std::ranges::move(parts, std::back_inserter(pieces));
        }
    }
    return pieces;
}

template <class Result>
[[nodiscard]] std::vector<Shape> shapes_of(const Result& result) {
    std::vector<Shape> shapes;
    shapes.reserve(result.pieces.size());
    for (const Piece& piece : result.pieces) shapes.push_back(piece.shape);
    return shapes;
}

}  // namespace kerf
