"""Shows a canvas with one copy and one draw call: every box, picture and word is an instance of the same quad.

A board behind a lens takes a second call, in which the graphics card moves, repeats and cuts it.
"""

from array import array
from collections.abc import Sequence

from arcade.gl import BufferDescription, Context, Program
from arcade.gl.framebuffer import Framebuffer

from client.graphics.atlas import Atlas
from client.graphics.lens import Lens
from client.graphics.painter import QUAD
from client.graphics.palette import SPACE
from client.ui.canvas import Canvas

_VERTEX_SHADER = """
#version 330
uniform vec2 screen, origin;
uniform sampler2D atlas;
// Behind a lens: how far the picture is moved, after what it repeats, and the middle of the frame.
uniform vec2 shift, period, middle;
in vec2 corner, copy;
in vec4 place, form, patch_rect, fill, edge;
out vec2 local, texel, from_middle;
flat out vec4 box, fill_colour, edge_colour;
flat out float textured;

void main() {
    textured = form.w;
    // A box gets a pixel of margin for its smoothed rim.
    local = corner * (place.zw + 2.0 * (1.0 - textured));
    texel = (patch_rect.xy + (corner + 0.5) * patch_rect.zw) / vec2(textureSize(atlas, 0));
    box = vec4(place.zw / 2.0, min(form.y, min(place.z, place.w) / 2.0), form.z);
    fill_colour = vec4(fill.rgb * fill.a, fill.a);
    edge_colour = vec4(edge.rgb * edge.a, edge.a);
    vec2 pixel = origin + place.xy + mat2(cos(form.x), sin(form.x), -sin(form.x), cos(form.x)) * local;
    if (period.x > 0.0) {
        // The four copies nearest to the middle. Whole pixels keep the lettering sharp.
        pixel += floor(shift + (floor((middle - place.xy - shift) / period) + copy) * period + 0.5);
    }
    from_middle = pixel - origin - middle;
    gl_Position = vec4((2.0 * pixel / screen - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
"""
_FRAGMENT_SHADER = """
#version 330
uniform sampler2D atlas;
uniform vec2 period, reach;  // Behind a lens: after what the picture repeats, and half the frame.
in vec2 local, texel, from_middle;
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
    if (period.x > 0.0) {
        // What is seen a second time is faint, and all fades out at the frame.
        vec2 away = abs(from_middle), share = clamp((reach - away) / (0.012 * reach.x), 0.0, 1.0);
        share *= 1.0 - 0.62 * clamp((away - period / 2.0) / (0.014 * reach.x), 0.0, 1.0);
        colour *= share.x * share.y;
    }
}
"""
_CORNERS = (-0.5, -0.5), (0.5, -0.5), (-0.5, 0.5), (-0.5, 0.5), (0.5, -0.5), (0.5, 0.5)


class _Sheet:
    """Draws the quads of one canvas, each as often as there are `copies`."""

    def __init__(self, context: Context, copies: Sequence[tuple[int, int]]) -> None:
        self._context = context
        self._quads = context.buffer(reserve=QUAD.size, usage="stream")
        self._vertices = len(copies) * len(_CORNERS)
        corners = array("f", [axis for copy in copies for corner in _CORNERS for axis in (*corner, *copy)])
        attributes = ["place", "form", "patch_rect", "fill", "edge"]
        self._geometry = context.geometry(
            [
                BufferDescription(context.buffer(data=corners), "2f 2f", ["corner", "copy"]),
                BufferDescription(self._quads, "4f 4f 4f 4f 4f", attributes, instanced=True),
            ],
            mode=context.TRIANGLES,
        )
        self._texture = context.texture((1, 1))

    def upload(self, atlas: Atlas) -> None:
        if self._texture.size != atlas.size:
            self._texture = self._context.texture(atlas.size)
        for x, y, width, height, pixels in atlas.take_uploads():
            self._texture.write(pixels, viewport=(x, y, width, height))

    def draw(self, program: Program, quads: bytes) -> None:
        if quads:
            self._quads.orphan(size=len(quads))
            self._quads.write(quads)
            self._texture.use(0)
            self._geometry.render(program, vertices=self._vertices, instances=len(quads) // QUAD.size)


class Renderer:
    def __init__(self, context: Context) -> None:
        self._context = context
        self._program = context.program(vertex_shader=_VERTEX_SHADER, fragment_shader=_FRAGMENT_SHADER)
        self._page = _Sheet(context, [(0, 0)])
        self._board = _Sheet(context, [(0, 0), (1, 0), (0, 1), (1, 1)])
        self._atlas: Atlas | None = None
        self._backdrop = context.framebuffer(color_attachments=context.texture((1, 1)))
        self._in_backdrop: object = None

    def show(self, canvas: Canvas) -> None:
        if canvas.atlas is not self._atlas:
            self._adopt(canvas)
        self._page.upload(canvas.atlas)
        if canvas.lens:
            self._board.upload(canvas.board.atlas)
        # Without a graphics card, copying the sky and the grid is several times quicker than drawing them.
        if (backdrop := (canvas.backdrop, canvas.lens, canvas.board.backdrop)) != self._in_backdrop:
            self._in_backdrop = backdrop
            self._backdrop.use()
            self._backdrop.clear(color_normalized=SPACE)
            self._page.draw(self._program, canvas.backdrop)
            if canvas.lens:
                self._show_board(canvas, canvas.lens, canvas.board.backdrop, self._backdrop)
        screen = self._context.screen
        screen.use()
        if screen.viewport != (0, 0, *canvas.pixels):
            screen.viewport = (0, 0, *canvas.pixels)
        self._context.copy_framebuffer(self._backdrop, screen, depth=False)
        screen.use(force=True)
        if canvas.lens:
            self._show_board(canvas, canvas.lens, b"".join(canvas.board.quads), screen)
        self._page.draw(self._program, b"".join(canvas.quads))

    def _show_board(self, canvas: Canvas, lens: Lens, quads: bytes, target: Framebuffer) -> None:
        board, program, frame = canvas.board, self._program, lens.frame
        x, y = (axis * canvas.scale for axis in frame.centre)
        program["middle"] = x, y
        program["shift"] = x - lens.middle[0] * board.scale, y - lens.middle[1] * board.scale
        program["period"] = lens.period[0] * board.scale, lens.period[1] * board.scale
        program["reach"] = frame.width * canvas.scale / 2, frame.height * canvas.scale / 2
        top = canvas.pixels[1] - canvas.origin[1]
        left, below, width, height = (round(side * canvas.scale) for side in (frame.x, frame.bottom, *frame[2:]))
        target.scissor = canvas.origin[0] + left, top - below, width, height
        self._board.draw(program, quads)
        target.scissor, program["period"] = None, (0, 0)

    def _adopt(self, canvas: Canvas) -> None:
        context = self._context
        self._atlas, self._in_backdrop = canvas.atlas, None
        if self._backdrop.size != canvas.pixels:
            self._backdrop = context.framebuffer(color_attachments=context.texture(canvas.pixels))
        self._program["screen"] = canvas.pixels
        self._program["origin"] = canvas.origin
        context.enable_only(context.BLEND)
        context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA
