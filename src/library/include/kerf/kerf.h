// Kerf's C99 interface, for any engine or language. Link the shared library kerf_c.
// The C++ headers beside this one state the guarantees of each operation, which hold here too.
//
// A function that can fail returns a status, and writes a message to `error` unless that is null. It then
// makes no object. Kerf keeps no pointer to your memory. Its objects never change, so any number of threads
// may read one at once.
//
// Positions may be doubles far from the origin, such as survey coordinates. Kerf then works relative to a
// point near the model, and all that you pass and read stays in your coordinates.
#ifndef KERF_KERF_H
#define KERF_KERF_H

#include <stddef.h>
#include <stdint.h>

#if defined(_WIN32) && defined(KERF_C_EXPORTS)
#define KERF_API __declspec(dllexport)
#elif defined(__EMSCRIPTEN__)
#define KERF_API __attribute__((used, visibility("default")))
#elif defined(__GNUC__) && !defined(_WIN32)
#define KERF_API __attribute__((visibility("default")))
#else
#define KERF_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

typedef int32_t kerf_status;
enum { KERF_OK = 0, KERF_INVALID_INPUT = 1, KERF_OUT_OF_MEMORY = 2, KERF_INTERNAL_ERROR = 3 };

typedef struct kerf_error {
    char message[256];
} kerf_error;

/// Returns the library's version, such as "0.1.0".
KERF_API const char* kerf_version(void);

// ---- Buffers

/// How one number is stored. The UNORM types hold 0 to 1, scaled to their whole range.
typedef int32_t kerf_type;
enum {
    KERF_FLOAT32 = 0,
    KERF_FLOAT64 = 1,
    KERF_UINT8 = 2,
    KERF_UINT16 = 3,
    KERF_UINT32 = 4,
    KERF_UNORM8 = 5,
    KERF_UNORM16 = 6,
    KERF_INT8 = 7,
    KERF_INT16 = 8,
    KERF_INT32 = 9,
    KERF_INT64 = 10,
    KERF_UINT64 = 11
};

/// An array of items in your own layout. An item is a few numbers side by side, such as one position. Nothing
/// needs to be aligned. An array whose count is zero is left out.
typedef struct kerf_input {
    const void* data;
    size_t count;
    size_t stride;  ///< Items start this many bytes apart. Zero means that there are no gaps.
    kerf_type type;
} kerf_input;

/// The same, for Kerf to write to. There is room for `count` items, and the bytes between them are left
/// alone.
typedef struct kerf_output {
    void* data;
    size_t count;
    size_t stride;
    kerf_type type;
} kerf_output;

// ---- Shapes

/// These are explained in kerf/channels.hpp.
typedef int32_t kerf_channel_kind;
enum { KERF_LINEAR = 0, KERF_DIRECTION = 1, KERF_TANGENT = 2, KERF_JOINTS = 3 };

typedef struct kerf_channel {
    const char* name;  ///< This is used only in messages, and may be null.
    kerf_channel_kind kind;
    size_t width;  ///< Each item of `values` has this many numbers: 3 for a direction, 4 for a tangent or
                   ///< joints.
    kerf_input values;   ///< There is one item for each vertex.
    kerf_input weights;  ///< Joints have four weights for each vertex. Other kinds have none.
} kerf_channel;

/// Only the positions are required, so start from zeros.
typedef struct kerf_mesh {
    kerf_input positions;
    kerf_input normals;
    kerf_input uvs;
    kerf_input colors;     ///< An item is sRGB and alpha, each from 0 to 1.
    kerf_input triangles;  ///< An item is three indices. Without these, every three vertices are a triangle.
    kerf_input materials;  ///< There is one number for each triangle, from 0 to 65535.
    const kerf_channel* channels;
    size_t channel_count;
    kerf_input translucent_materials;  ///< This is explained in kerf/shape.hpp.
} kerf_mesh;

/// A repaired mesh that can be cut. Only kerf_copy_mesh() and kerf_bend() make one that is not repaired. That
/// can be read, saved, bent and repaired, and every other function refuses it.
typedef struct kerf_shape kerf_shape;

/// Flags for kerf_prepare() and kerf_copy_mesh().
enum {
    KERF_KEEP_HOLES = 1,
    KERF_KEEP_WINDING = 2,
    KERF_MAKE_NO_UVS = 4,
    /// The cross product (b - a) x (c - a) of your triangles points inward. Those that you read from this
    /// shape and its pieces will be wound the same way.
    KERF_CLOCKWISE = 8,
    /// A cut may join the triangles of a flat face. Pieces have fewer, but one may then span several sources.
    KERF_MERGE_FLAT_FACES = 16
};

KERF_API kerf_status kerf_prepare(const kerf_mesh* mesh, uint32_t flags, kerf_shape** shape,
                                  kerf_error* error);
/// These are the two halves of kerf_prepare(). The first is quick, and the second can run on another thread.
KERF_API kerf_status kerf_copy_mesh(const kerf_mesh* mesh, uint32_t flags, kerf_shape** unrepaired,
                                    kerf_error* error);
KERF_API kerf_status kerf_repair(const kerf_shape* unrepaired, kerf_shape** shape, kerf_error* error);
/// Makes another handle, which is cheap and lives until you free it.
KERF_API kerf_status kerf_copy_shape(const kerf_shape* shape, kerf_shape** copy, kerf_error* error);
/// Freeing null does nothing.
KERF_API void kerf_free_shape(kerf_shape* shape);

/// Returns what kerf_prepare() changed, as one line for each kind of repair. The text lives as long as the
/// shape.
KERF_API const char* kerf_repairs(const kerf_shape* shape);
KERF_API size_t kerf_vertex_count(const kerf_shape* shape);
KERF_API size_t kerf_triangle_count(const kerf_shape* shape);
/// Counts the parts of the uncut model, as in kerf/shape.hpp.
KERF_API size_t kerf_part_count(const kerf_shape* shape);
/// Seams and hard edges split one point of the surface into several vertices. This counts the points.
KERF_API size_t kerf_point_count(const kerf_shape* shape);

/// These are explained in kerf/shape.hpp and kerf/measure.hpp.
typedef struct kerf_info {
    double origin[3];  ///< If this is not zero, the positions need doubles.
    double model_size;
    double tolerance;
    size_t cut_count;
} kerf_info;

/// A shape that is not repaired has only an origin.
KERF_API kerf_status kerf_get_info(const kerf_shape* shape, kerf_info* info, kerf_error* error);
KERF_API kerf_status kerf_count_edges(const kerf_shape* shape, size_t* open, size_t* non_manifold,
                                      kerf_error* error);

typedef int32_t kerf_attribute;
enum {
    KERF_POSITIONS = 0,
    KERF_NORMALS = 1,
    KERF_UVS = 2,
    KERF_COLORS = 3,
    KERF_TRIANGLES = 4,
    KERF_MATERIALS = 5,
    /// For each triangle, this is 0 on the model's surface, 1 on the first cut's caps, and so on.
    KERF_CUT_NUMBERS = 6,
    KERF_PARTS = 7,  ///< For each triangle, this is the part of the uncut model that it belongs to.
    /// For each triangle, this is the one of your mesh that it came from, or -1 if a cut or the repair made
    /// it. They are searched for when you ask, which takes about as long as kerf_prepare().
    KERF_SOURCE_TRIANGLES = 8,
    /// These three give the mesh with one vertex at each point, so that its indices alone show it to be
    /// closed.
    KERF_POINT_POSITIONS = 9,
    KERF_POINT_TRIANGLES = 10,
    KERF_POINT_VERTICES =
        11  ///< For each point, this is one of its vertices. It is on a cap only if all are.
};

/// Fails if there is too little room, or a number does not fit the type.
KERF_API kerf_status kerf_read(const kerf_shape* shape, kerf_attribute attribute, const kerf_output* items,
                               kerf_error* error);
/// Channels keep the order in which you gave them. `weights` is null unless the channel holds joints.
KERF_API kerf_status kerf_read_channel(const kerf_shape* shape, size_t channel, const kerf_output* values,
                                       const kerf_output* weights, kerf_error* error);

/// Moves the vertices without another repair. `normals` may be null.
KERF_API kerf_status kerf_with_positions(const kerf_shape* shape, const kerf_input* positions,
                                         const kerf_input* normals, kerf_shape** moved, kerf_error* error);
/// Replaces the channels. They have values for each vertex of the shape.
KERF_API kerf_status kerf_with_channels(const kerf_shape* shape, const kerf_channel* channels,
                                        size_t channel_count, kerf_shape** changed, kerf_error* error);
/// See kerf/skin.hpp. Each matrix is sixteen numbers, and its translation is numbers 12 to 14.
KERF_API kerf_status kerf_pose(const kerf_shape* shape, const kerf_input* joint_matrices, kerf_shape** posed,
                               kerf_error* error);
KERF_API kerf_status kerf_unpose(const kerf_shape* shape, const kerf_input* joint_matrices,
                                 kerf_shape** unposed, kerf_error* error);

// ---- Physics

/// The values are for a density of one, and count the space where parts overlap only once.
typedef struct kerf_mass {
    double volume;
    double area;
    double centre[3];
    double axes[3][3];     ///< Each row is a principal axis.
    double moments[3];     ///< These are the moments of inertia about those axes.
    double inertia[3][3];  ///< This is the tensor about the centre, along the mesh's axes.
} kerf_mass;

KERF_API kerf_status kerf_measure(const kerf_shape* shape, kerf_mass* mass, kerf_error* error);
/// Writes as many points of the convex hull as there is room for, or fewer. There must be room for six.
KERF_API kerf_status kerf_hull_points(const kerf_shape* shape, const kerf_output* points, size_t* count,
                                      kerf_error* error);

// ---- Cutting

enum { KERF_CAP_MATERIAL = 0xFFFF };

typedef int32_t kerf_side;
enum { KERF_BOTH_SIDES = 0, KERF_ABOVE = 1, KERF_BELOW = 2 };
/// The sides of a tool have these names too.
enum { KERF_OUTSIDE = KERF_ABOVE, KERF_INSIDE = KERF_BELOW };

typedef int32_t kerf_outcome;
enum { KERF_CUT = 0, KERF_MISSED = 1, KERF_TOO_THIN = 2 };

typedef struct kerf_cap_options {
    uint16_t material;
    double uv_length;           ///< One unit of UV covers this length. Zero stands for the model's diagonal.
    kerf_input part_materials;  ///< This is empty, or has a material for the caps of each part.
} kerf_cap_options;

/// These are explained in kerf/cut.hpp. Start from zeros.
typedef struct kerf_cut_options {
    const kerf_cap_options* cap;  ///< If this is null, caps get KERF_CAP_MATERIAL.
    kerf_side keep;
    const double* nearest_to;  ///< This is null, or points to three coordinates.
    kerf_input blade;
    kerf_input limb;
} kerf_cut_options;

/// The pieces, outlines, hulls, submeshes or bytes that an operation made.
typedef struct kerf_result kerf_result;

/// The plane holds the points p where plane[0] p.x + plane[1] p.y + plane[2] p.z = plane[3]. `options` may be
/// null.
KERF_API kerf_status kerf_cut(const kerf_shape* shape, const double plane[4], const kerf_cut_options* options,
                              kerf_result** result, kerf_error* error);

/// `model_to_world` is sixteen numbers, with the translation at 12 to 14.
KERF_API kerf_status kerf_to_model_space(const double world_plane[4], const double model_to_world[16],
                                         double plane[4], kerf_error* error);
KERF_API kerf_status kerf_distance_to_section(const kerf_shape* shape, const double plane[4],
                                              const double point[3], double* distance, kerf_error* error);

/// The fields are explained in kerf/carve.hpp. Start from zeros.
typedef struct kerf_stroke {
    kerf_input points;
    const double* along;  ///< One of these two is null, and the other points to three coordinates.
    const double* eye;
    int32_t closed;
    double width;
} kerf_stroke;

/// Cuts along a drawn line. A piece on the stroke's left is KERF_ABOVE. `walls` may be null.
KERF_API kerf_status kerf_carve(const kerf_shape* shape, const kerf_stroke* stroke,
                                const kerf_cap_options* walls, kerf_result** result, kerf_error* error);
/// Cuts by another shape, as kerf/solid.hpp explains. Keeping KERF_OUTSIDE subtracts the tool, and keeping
/// KERF_INSIDE intersects with it. `tool_to_model` is null, or sixteen numbers with the translation at 12
/// to 14. `cap` may be null.
KERF_API kerf_status kerf_split(const kerf_shape* shape, const kerf_shape* tool, const double* tool_to_model,
                                kerf_side keep, const kerf_cap_options* cap, kerf_result** result,
                                kerf_error* error);
/// Breaks the shape into the Voronoi cells of the sites. `cap` may be null.
KERF_API kerf_status kerf_shatter(const kerf_shape* shape, const kerf_input* sites,
                                  const kerf_cap_options* cap, kerf_result** result, kerf_error* error);
/// Fills `sites` with points inside the shape. `impact` is null, or three coordinates for them to crowd
/// round.
KERF_API kerf_status kerf_random_sites(const kerf_shape* shape, uint64_t seed, const double* impact,
                                       const kerf_output* sites, kerf_error* error);
/// Freeing null does nothing.
KERF_API void kerf_free_result(kerf_result* result);

/// Unless this is KERF_CUT, there are no pieces and the shape stays whole.
KERF_API kerf_outcome kerf_result_outcome(const kerf_result* result);
/// If a plane or a tool made no cut, this tells on which side of it the shape lies.
KERF_API kerf_side kerf_result_side(const kerf_result* result);

typedef struct kerf_piece {
    const kerf_shape* shape;  ///< The result owns this. To keep it for longer, call kerf_copy_shape().
    kerf_side side;           ///< This is set by every cut but kerf_shatter().
    size_t site;              ///< This is set by kerf_shatter().
} kerf_piece;

KERF_API size_t kerf_piece_count(const kerf_result* result);
KERF_API kerf_status kerf_get_piece(const kerf_result* result, size_t index, kerf_piece* piece,
                                    kerf_error* error);

typedef struct kerf_outline {
    const float* points;  ///< Each point is three floats. The result owns them.
    size_t point_count;
    int32_t is_hole;
    const double* exact_points;  ///< These are the same points, without rounding far from the origin.
} kerf_outline;

KERF_API size_t kerf_outline_count(const kerf_result* result);
KERF_API kerf_status kerf_get_outline(const kerf_result* result, size_t index, kerf_outline* outline,
                                      kerf_error* error);

// ---- Solids

/// Makes one solid, without inner faces, of the parts that overlap.
KERF_API kerf_status kerf_unite(const kerf_shape* shape, kerf_shape** united, kerf_error* error);

/// These make the ready tools of kerf/solid.hpp. About 25 segments look round.
KERF_API kerf_status kerf_ball_tool(const double centre[3], double radius, int32_t segments,
                                    kerf_shape** tool, kerf_error* error);
KERF_API kerf_status kerf_box_tool(const double low[3], const double high[3], kerf_shape** tool,
                                   kerf_error* error);
KERF_API kerf_status kerf_cylinder_tool(const double from[3], const double to[3], double radius,
                                        int32_t segments, kerf_shape** tool, kerf_error* error);
KERF_API kerf_status kerf_stroke_tool(const kerf_stroke* stroke, double depth, kerf_shape** tool,
                                      kerf_error* error);

/// These are explained in kerf/convex.hpp. A zero stands for the default.
typedef struct kerf_convex_options {
    double max_error;
    size_t max_parts;
    size_t max_points;
} kerf_convex_options;

typedef struct kerf_hull {
    const double* points;  ///< Each point is three numbers. The result owns them, and the triangles.
    size_t point_count;
    const uint32_t* triangles;  ///< Each triangle is three indices.
    size_t triangle_count;
    double error;
} kerf_hull;

/// Covers a shape with convex hulls, and gives a result that holds only those. `options` may be null.
KERF_API kerf_status kerf_convex_parts(const kerf_shape* shape, const kerf_convex_options* options,
                                       kerf_result** result, kerf_error* error);
KERF_API size_t kerf_hull_count(const kerf_result* result);
KERF_API kerf_status kerf_get_hull(const kerf_result* result, size_t index, kerf_hull* hull,
                                   kerf_error* error);

// ---- Drawing

typedef struct kerf_submesh {
    const uint32_t* triangles;  ///< Each triangle is three indices. The result owns them.
    size_t triangle_count;
    uint16_t material;
} kerf_submesh;

/// Sorts the triangles by material, lowest number first, and gives a result that holds only those.
KERF_API kerf_status kerf_submeshes(const kerf_shape* shape, kerf_result** result, kerf_error* error);
KERF_API size_t kerf_submesh_count(const kerf_result* result);
KERF_API kerf_status kerf_get_submesh(const kerf_result* result, size_t index, kerf_submesh* submesh,
                                      kerf_error* error);

// ---- Bending. kerf/bend.hpp explains the fields.

typedef int32_t kerf_frames;
enum { KERF_MINIMAL_TWIST = 0, KERF_UPRIGHT = 1 };

/// Only the positions are required. Each other array is empty, or has an item for each knot.
typedef struct kerf_knots {
    kerf_input positions;
    kerf_input in;  ///< A handle whose first number is NaN is chosen so that the curve is smooth.
    kerf_input out;
    kerf_input rolls;
    kerf_input scales;
    int32_t closed;
    kerf_frames frames;
    double bank;
} kerf_knots;

/// A track that has been measured.
typedef struct kerf_track kerf_track;

KERF_API kerf_status kerf_prepare_track(const kerf_knots* knots, kerf_track** track, kerf_error* error);
/// Freeing null does nothing.
KERF_API void kerf_free_track(kerf_track* track);
KERF_API double kerf_track_length(const kerf_track* track);

typedef struct kerf_frame {
    double position[3];
    double side[3];
    double up[3];
    double tangent[3];
} kerf_frame;

KERF_API kerf_status kerf_frame_at(const kerf_track* track, double distance, kerf_frame* frame,
                                   kerf_error* error);

KERF_API kerf_status kerf_distance_of_knot(const kerf_track* track, size_t knot, double* distance,
                                           kerf_error* error);
/// Gives the arc length of the track's point that is nearest to `point`, which is three numbers.
KERF_API kerf_status kerf_nearest(const kerf_track* track, const double* point, double* distance,
                                  kerf_error* error);

typedef int32_t kerf_axis;
enum {
    KERF_DEFAULT_AXIS = 0,
    KERF_PLUS_X = 1,
    KERF_MINUS_X = 2,
    KERF_PLUS_Y = 3,
    KERF_MINUS_Y = 4,
    KERF_PLUS_Z = 5,
    KERF_MINUS_Z = 6
};

typedef int32_t kerf_fit;
enum { KERF_KEEP_LENGTH = 0, KERF_STRETCH = 1, KERF_TILE = 2 };

typedef int32_t kerf_copies;
enum { KERF_BENT_COPIES = 0, KERF_RIGID_COPIES = 1, KERF_UPRIGHT_COPIES = 2 };

/// Start from zeros, which stand for the defaults.
typedef struct kerf_bend_options {
    double t;
    double offset[2];
    double spacing;
    double tolerance;
    const double* mesh_transform;  ///< Each of these two is null, or sixteen numbers.
    const double* track_transform;
    kerf_axis forward;
    kerf_axis up;
    kerf_fit fit;
    int32_t adaptive;
    kerf_copies copies;
    uint32_t count;
    const kerf_shape* start;  ///< Each of these two pieces may be null.
    const kerf_shape* end;
} kerf_bend_options;

/// Gives a shape that is not repaired. `options` and `too_tight` may be null.
KERF_API kerf_status kerf_bend(const kerf_shape* shape, const kerf_track* track,
                               const kerf_bend_options* options, kerf_shape** bent, int32_t* too_tight,
                               kerf_error* error);

/// What kerf_sweep() needs. If `from` and `to` are both zero, the solid has the whole length of the track.
typedef struct kerf_profile {
    double from;
    double to;
    double tolerance;   ///< Zero stands for the default.
    kerf_input points;  ///< These are x and y, for one outline after another.
    kerf_input counts;  ///< This is the number of points in each outline. If it is empty, there is one.
} kerf_profile;

/// Gives a closed shape that is not repaired. `too_tight` may be null.
KERF_API kerf_status kerf_sweep(const kerf_profile* profile, const kerf_track* track, kerf_shape** swept,
                                int32_t* too_tight, kerf_error* error);

// ---- Passing a shape to another process or worker

/// Gives a result that holds only bytes. They are no file format: only the same build of Kerf loads them.
KERF_API kerf_status kerf_save(const kerf_shape* shape, kerf_result** result, kerf_error* error);
/// The result owns the bytes.
KERF_API const void* kerf_result_bytes(const kerf_result* result);
KERF_API size_t kerf_result_size(const kerf_result* result);
KERF_API kerf_status kerf_load(const void* bytes, size_t size, kerf_shape** shape, kerf_error* error);

#ifdef __cplusplus
}
#endif

#endif
