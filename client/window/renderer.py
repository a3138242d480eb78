"""Shows a canvas with one copy and one draw call: every box, picture and word is a point that becomes a quad.

The graphics card moves, repeats and cuts the quads of a board behind a lens.
"""

from typing import Any

from arcade.gl import BufferDescription
from pyglet import gl

from client.graphics.atlas import Atlas
from client.graphics.lens import Lens
from client.graphics.painter import QUAD
from client.graphics.palette import SPACE
from client.ui.canvas import Canvas

_VERTEX_SHADER = """
#version 330
uniform ivec2 board;  // The first quad behind the lens, and the one after the last.
in vec4 place, form, patch_rect, fill, edge;
out Quad { vec4 place, form, patch_rect, fill, edge; vec2 turn; float behind_lens; } quad;

void main() {
    quad.place = place;
    quad.form = form;
    quad.patch_rect = patch_rect;
    quad.fill = vec4(fill.rgb * fill.a, fill.a);
    quad.edge = vec4(edge.rgb * edge.a, edge.a);
    quad.turn = vec2(cos(form.x), sin(form.x));
    quad.behind_lens = float(board.x <= gl_VertexID && gl_VertexID < board.y);
}
"""
_GEOMETRY_SHADER = """
#version 330
layout(points) in;
layout(triangle_strip, max_vertices = 16) out;
uniform vec2 screen, origin, atlas_size;
// Behind a lens: how far the picture is moved, after what it repeats, the middle of the frame and half its size.
uniform vec2 shift, period, middle, reach;
in Quad { vec4 place, form, patch_rect, fill, edge; vec2 turn; float behind_lens; } quad[];
out vec4 spot;  // In the texture, or else from the box's centre; and from the middle of the frame.
flat out vec4 box, fill_colour, edge_colour;  // A picture has a box of no size.

void main() {
    vec4 place = quad[0].place, form = quad[0].form;
    bool textured = form.w > 0.5;
    float behind_lens = quad[0].behind_lens;
    vec2 size = place.zw + (textured ? 0.0 : 2.0);  // A box gets a pixel of margin for its smoothed rim.
    mat2 turn = mat2(quad[0].turn, -quad[0].turn.y, quad[0].turn.x);
    vec2 near = reach + 0.5 * (abs(turn[0]) * size.x + abs(turn[1]) * size.y);
    // The repeats that reach into the frame, of the four that are nearest to its middle.
    vec2 nearest = floor((middle - place.xy - shift) / period), away = place.xy + shift + nearest * period - middle;
    vec2 first = behind_lens * step(away, -near), last = behind_lens * step(away + period, near);
    ivec2 count = ivec2(last - first) + 1;  // Each is 2 at most.
    for (int copy = 0; copy < count.x * count.y; copy++) {
        vec2 repeat = nearest + first + vec2(copy & (count.x - 1), copy >> (count.x - 1));
        vec2 centre = place.xy + behind_lens * floor(shift + repeat * period + 0.5);  // Whole pixels keep type sharp.
        for (int index = 0; index < 4; index++) {
            vec2 corner = vec2(index & 1, index >> 1), local = (corner - 0.5) * size, pixel = centre + turn * local;
            vec2 texel = (quad[0].patch_rect.xy + corner * quad[0].patch_rect.zw) / atlas_size;
            spot = vec4(textured ? texel : local, behind_lens * (pixel - middle));
            box = textured ? vec4(-1.0) : vec4(place.zw / 2.0, min(form.y, min(place.z, place.w) / 2.0), form.z);
            fill_colour = quad[0].fill;
            edge_colour = quad[0].edge;
            gl_Position = vec4((2.0 * (origin + pixel) / screen - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
            EmitVertex();
        }
        EndPrimitive();
    }
}
"""
_FRAGMENT_SHADER = """
#version 330
uniform sampler2D atlas;
uniform vec2 period, reach;
in vec4 spot;
flat in vec4 box, fill_colour, edge_colour;
out vec4 colour;

void main() {
    if (box.w < 0.0) {
        colour = textureLod(atlas, spot.xy, 0.0) * fill_colour;
    } else {
        vec2 beyond = abs(spot.xy) - box.xy + box.z;
        float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - box.z;
        vec4 rim = edge_colour * clamp(outside + box.w + 0.5, 0.0, 1.0);
        colour = (rim + fill_colour * (1.0 - rim.a)) * clamp(0.5 - outside, 0.0, 1.0);
    }
    // Behind a lens, what is seen a second time is faint, and all fades out at the frame.
    vec2 away = abs(spot.zw), share = clamp((reach - away) / (0.012 * reach.x), 0.0, 1.0);
    share *= 1.0 - 0.62 * clamp((away - period / 2.0) / (0.014 * reach.x), 0.0, 1.0);
    colour *= share.x * share.y;
}
"""


class Renderer:
    """A frame calls OpenGL itself: arcade's wrappers would take longer than the calls do."""

    def __init__(self, context: Any) -> None:
        """`context` is arcade's, whose declared types leave out the objects' OpenGL names."""
        self._context = context
        self._program = context.program(
            vertex_shader=_VERTEX_SHADER, geometry_shader=_GEOMETRY_SHADER, fragment_shader=_FRAGMENT_SHADER
        )
        self._program["period"] = self._program["reach"] = 1, 1
        self._board = gl.glGetUniformLocation(self._program.glo, b"board")
        self._quads = context.buffer(reserve=QUAD.size, usage="stream")
        layout = BufferDescription(self._quads, "4f 4f 4f 4f 4f", ["place", "form", "patch_rect", "fill", "edge"])
        self._geometry = context.geometry([layout])
        self._vertex_array = self._geometry.instance(self._program).glo
        self._atlas: Atlas | None = None
        self._texture = context.texture((1, 1))
        self._backdrop = context.framebuffer(color_attachments=context.texture((1, 1)))
        self._in_backdrop: object = None

    def show(self, canvas: Canvas) -> None:
        board, lens = canvas.board, canvas.lens
        if canvas.atlas is not self._atlas:
            self._adopt(canvas)
        self._bind(canvas)
        for x, y, width, height, pixels in canvas.atlas.take_uploads():
            gl.glTexSubImage2D(gl.GL_TEXTURE_2D, 0, x, y, width, height, gl.GL_RGBA, gl.GL_UNSIGNED_BYTE, pixels)
        # Without a graphics card, copying the sky and the grid is several times quicker than drawing them.
        if (backdrop := (canvas.backdrop, lens, board.backdrop)) != self._in_backdrop:
            self._in_backdrop = backdrop
            if lens:
                self._look_through(canvas, lens)
            with self._backdrop.activate():
                self._backdrop.clear(color_normalized=SPACE)
                self._draw(canvas.backdrop, board.backdrop if lens else [], [])
        whole = 0, 0, *canvas.pixels
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, self._backdrop.glo)
        gl.glBlitFramebuffer(*whole, *whole, gl.GL_COLOR_BUFFER_BIT, gl.GL_NEAREST)
        gl.glBindFramebuffer(gl.GL_READ_FRAMEBUFFER, 0)
        self._draw([], board.quads if lens else [], canvas.quads)

    def _bind(self, canvas: Canvas) -> None:
        """pyglet and arcade may have changed any of this between frames."""
        if self._context.screen.viewport != (0, 0, *canvas.pixels):
            self._context.screen.viewport = 0, 0, *canvas.pixels
        gl.glUseProgram(self._program.glo)
        gl.glBindTexture(gl.GL_TEXTURE_2D, self._texture.glo)
        gl.glBindVertexArray(self._vertex_array)
        gl.glBindBuffer(gl.GL_ARRAY_BUFFER, self._quads.glo)

    def _draw(self, under: list[bytes], board: list[bytes], over: list[bytes]) -> None:
        if quads := b"".join(under + board + over):
            first = sum(map(len, under)) // QUAD.size
            gl.glUniform2i(self._board, first, first + sum(map(len, board)) // QUAD.size)
            gl.glBufferData(gl.GL_ARRAY_BUFFER, len(quads), quads, gl.GL_STREAM_DRAW)
            gl.glDrawArrays(gl.GL_POINTS, 0, len(quads) // QUAD.size)

    def _look_through(self, canvas: Canvas, lens: Lens) -> None:
        board, program, frame = canvas.board, self._program, lens.frame
        x, y = (axis * canvas.scale for axis in frame.centre)
        program["middle"] = x, y
        program["shift"] = x - lens.middle[0] * board.scale, y - lens.middle[1] * board.scale
        program["period"] = lens.period[0] * board.scale, lens.period[1] * board.scale
        program["reach"] = frame.width * canvas.scale / 2, frame.height * canvas.scale / 2

    def _adopt(self, canvas: Canvas) -> None:
        context, program = self._context, self._program
        self._atlas, self._in_backdrop = canvas.atlas, None
        if self._backdrop.size != canvas.pixels:
            for old in (self._backdrop, *self._backdrop.color_attachments):
                old.delete()
            self._backdrop = context.framebuffer(color_attachments=context.texture(canvas.pixels))
        if self._texture.size != canvas.atlas.size:
            self._texture.delete()
            self._texture = context.texture(canvas.atlas.size)
        program["screen"], program["origin"], program["atlas_size"] = canvas.pixels, canvas.origin, canvas.atlas.size
        context.screen.use(force=True)
        self._texture.use(0)
        context.enable_only(context.BLEND)
        context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA
