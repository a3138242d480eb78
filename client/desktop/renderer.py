"""Shows a canvas with one draw call: every box, picture and word is an instance of the same quad."""

from array import array

from arcade import ArcadeContext
from arcade.gl import BufferDescription

from client.paint.atlas import Atlas
from client.paint.painter import QUAD, Painter

_VERTEX_SHADER = """
#version 330
uniform vec2 screen, origin;
uniform float atlas_side;
in vec2 corner;
in vec4 place, form, patch_rect, fill, edge;
out vec2 local, texel;
flat out vec4 box, fill_colour, edge_colour;
flat out float textured;

void main() {
    textured = form.w;
    // A box gets a pixel of margin for its smoothed rim.
    local = corner * (place.zw + 2.0 * (1.0 - textured));
    texel = (patch_rect.xy + (corner + 0.5) * patch_rect.zw) / atlas_side;
    box = vec4(place.zw / 2.0, min(form.y, min(place.z, place.w) / 2.0), form.z);
    fill_colour = vec4(fill.rgb * fill.a, fill.a);
    edge_colour = vec4(edge.rgb * edge.a, edge.a);
    vec2 pixel = origin + place.xy + mat2(cos(form.x), sin(form.x), -sin(form.x), cos(form.x)) * local;
    gl_Position = vec4((2.0 * pixel / screen - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
"""
_FRAGMENT_SHADER = """
#version 330
uniform sampler2D atlas;
in vec2 local, texel;
flat in vec4 box, fill_colour, edge_colour;
flat in float textured;
out vec4 colour;

void main() {
    if (textured > 0.5) {
        colour = textureLod(atlas, texel, 0.0) * fill_colour;
    } else {
        vec2 beyond = abs(local) - box.xy + box.z;
        float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - box.z;
        vec4 rim = edge_colour * clamp(outside + box.w + 0.5, 0.0, 1.0);
        colour = (rim + fill_colour * (1.0 - rim.a)) * clamp(0.5 - outside, 0.0, 1.0);
    }
}
"""


class Renderer:
    def __init__(self, context: ArcadeContext) -> None:
        self._context = context
        self._program = context.program(vertex_shader=_VERTEX_SHADER, fragment_shader=_FRAGMENT_SHADER)
        self._quads = context.buffer(reserve=QUAD.size, usage="stream")
        corners = context.buffer(data=array("f", [-0.5, -0.5, 0.5, -0.5, -0.5, 0.5, 0.5, 0.5]))
        attributes = ["place", "form", "patch_rect", "fill", "edge"]
        self._geometry = context.geometry(
            [
                BufferDescription(corners, "2f", ["corner"]),
                BufferDescription(self._quads, "4f 4f 4f 4f 4f", attributes, instanced=True),
            ],
            mode=context.TRIANGLE_STRIP,
        )
        self._atlas: Atlas | None = None
        self._texture = context.texture((1, 1))

    def show(self, painter: Painter) -> None:
        if painter.atlas is not self._atlas:
            self._adopt(painter)
        for x, y, width, height, pixels in painter.atlas.take_uploads():
            self._texture.write(pixels, viewport=(x, y, width, height))
        quads = b"".join(painter.quads)
        self._quads.orphan(size=len(quads))
        self._quads.write(quads)
        self._context.screen.use()
        self._context.screen.viewport = (0, 0, *painter.pixels)
        self._context.enable_only(self._context.BLEND)
        self._context.blend_func = self._context.ONE, self._context.ONE_MINUS_SRC_ALPHA
        self._texture.use(0)
        self._geometry.render(self._program, vertices=4, instances=len(quads) // QUAD.size)

    def _adopt(self, painter: Painter) -> None:
        self._atlas = painter.atlas
        if self._texture.width != painter.atlas.side:
            self._texture = self._context.texture((painter.atlas.side,) * 2)
        self._program["screen"] = painter.pixels
        self._program["origin"] = painter.origin
        self._program["atlas_side"] = painter.atlas.side
