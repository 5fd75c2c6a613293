// Declares the figures. Each draws one idea from the step's state, and keeps nothing.
#pragma once

#include "lesson/course/figure_canvas.hpp"

namespace kerf::figure {

// These are in mesh_figures.cpp.
void indices(FigureCanvas& canvas);
void obj_file(FigureCanvas& canvas);
void winding(FigureCanvas& canvas);
void twins(FigureCanvas& canvas);
void uvs(FigureCanvas& canvas);
void seams(FigureCanvas& canvas);
void distance(FigureCanvas& canvas);
void signs(FigureCanvas& canvas);

// These are in vector_figures.cpp.
void vectors(FigureCanvas& canvas);
void unit_shadow(FigureCanvas& canvas);
void shadow(FigureCanvas& canvas);
void solid_shadow(FigureCanvas& canvas);
void parallelogram(FigureCanvas& canvas);
void tilt(FigureCanvas& canvas);
void cross_shadows(FigureCanvas& canvas);
void leaning_box(FigureCanvas& canvas);
void six_parts(FigureCanvas& canvas);

// These are in split_figures.cpp.
void crossing(FigureCanvas& canvas);
void same_point(FigureCanvas& canvas);
void walk(FigureCanvas& canvas);
void cases(FigureCanvas& canvas);
void coplanar(FigureCanvas& canvas);

// These are in outline_figures.cpp.
void halves(FigureCanvas& canvas);
void segments(FigureCanvas& canvas);
void axes(FigureCanvas& canvas);
void turn(FigureCanvas& canvas);
void chain(FigureCanvas& canvas);
void four_meet(FigureCanvas& canvas);
void fan(FigureCanvas& canvas);
void two_caps(FigureCanvas& canvas);
void cap_uvs(FigureCanvas& canvas);

// These are in ear_figures.cpp.
void ear_test(FigureCanvas& canvas);
void ears(FigureCanvas& canvas);
void ears_with_hole(FigureCanvas& canvas);

// These are in hole_figures.cpp.
void holes(FigureCanvas& canvas);
void ray(FigureCanvas& canvas);
void owner(FigureCanvas& canvas);
void sides_cross(FigureCanvas& canvas);
void edge_crossing(FigureCanvas& canvas);
void bridge(FigureCanvas& canvas);
void shells(FigureCanvas& canvas);
void volume(FigureCanvas& canvas);
void cavity(FigureCanvas& canvas);

// These are in curve_figures.cpp.
void bezier(FigureCanvas& canvas);
void lengths(FigureCanvas& canvas);
void carry_up(FigureCanvas& canvas);
void stroke(FigureCanvas& canvas);
void walls(FigureCanvas& canvas);

// These are in solid_figures.cpp.
void pierce(FigureCanvas& canvas);
void in_and_out(FigureCanvas& canvas);
void portions(FigureCanvas& canvas);

}  // namespace kerf::figure
