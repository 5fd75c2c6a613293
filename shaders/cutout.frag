// Keeps only the depth of a surface whose alpha cuts holes in it, so that its shadow has the same holes.

out vec4 o_color;

void main() {
    if (base_color().a < max(u_alpha.y, 0.5 * u_alpha.z)) discard;
    o_color = vec4(1.0);
}
