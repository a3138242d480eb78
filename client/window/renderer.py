"""Shows a canvas with one copy and one draw call: every box, picture and word is an instance of the same quad."""

from array import array

from arcade import ArcadeContext
from arcade.gl import BufferDescription

from client.graphics.atlas import Atlas
from client.graphics.painter import QUAD
from client.graphics.palette import SPACE
from client.ui.canvas import Canvas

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
        self._backdrop = context.framebuffer(color_attachments=context.texture((1, 1)))
        self._backdrop_quads: bytes | None = None

    def show(self, canvas: Canvas) -> None:
        if canvas.atlas is not self._atlas:
            self._adopt(canvas)
        for x, y, width, height, pixels in canvas.atlas.take_uploads():
            self._texture.write(pixels, viewport=(x, y, width, height))
        # Without a graphics card, copying the sky and the grid is several times quicker than drawing them.
        if canvas.backdrop != self._backdrop_quads:
            self._backdrop_quads = canvas.backdrop
            self._backdrop.use()
            self._backdrop.clear(color_normalized=SPACE)
            self._draw(canvas.backdrop)
        screen = self._context.screen
        screen.use()
        screen.viewport = (0, 0, *canvas.pixels)
        self._context.copy_framebuffer(self._backdrop, screen, depth=False)
        screen.use(force=True)
        self._draw(b"".join(canvas.quads))

    def _draw(self, quads: bytes) -> None:
        if quads:
            self._quads.orphan(size=len(quads))
            self._quads.write(quads)
            self._texture.use(0)
            self._geometry.render(self._program, vertices=4, instances=len(quads) // QUAD.size)

    def _adopt(self, canvas: Canvas) -> None:
        context = self._context
        self._atlas, self._backdrop_quads = canvas.atlas, None
        if self._texture.width != canvas.atlas.side:
            self._texture = context.texture((canvas.atlas.side,) * 2)
        if self._backdrop.size != canvas.pixels:
            self._backdrop = context.framebuffer(color_attachments=context.texture(canvas.pixels))
        self._program["screen"] = canvas.pixels
        self._program["origin"] = canvas.origin
        self._program["atlas_side"] = canvas.atlas.side
        context.enable_only(context.BLEND)
        context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA
