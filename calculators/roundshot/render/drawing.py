"""A diagram as SVG, with its handles and controls. The page reports what is done to them, and Python answers."""

from roundshot.render.markup import element, escape
from roundshot.tabletop.diagram import WIDTH, Button, Diagram, Handle, Menu, Shape


def diagram_html(diagram: Diagram) -> str:
    x, y, scale = diagram.view
    picture = "".join([_shape(shape) for shape in diagram.shapes])
    controls = "".join([f'<div class="rs-row">{"".join(map(_control, row))}</div>' for row in diagram.controls])
    return (
        f'<svg viewBox="0 0 {WIDTH} {diagram.height:g}" data-view="{x:g} {y:g} {scale:g}" '
        'role="group" aria-label="Diagram">'
        f'<g role="img" aria-label="{escape(diagram.description)}">{picture}</g>'
        f"{''.join(map(_handle, diagram.handles))}</svg>{controls}{element('p', diagram.caption, 'rs-caption')}"
    )


def _shape(shape: Shape) -> str:
    attributes = " ".join(
        [
            f'{name}="{value}"' if isinstance(value, str) else f'{name}="{value:.2f}"'
            for name, value in shape.attributes.items()
        ]
    )
    return f'<{shape.tag} class="{shape.style}" {attributes}>{escape(shape.text)}</{shape.tag}>'


def _handle(handle: Handle) -> str:
    value, (x, y) = escape(handle.value), handle.anchor
    return (
        f'<polygon class="handle" points="{handle.outline}" tabindex="0" role="button" '
        f'aria-label="{escape(handle.label)}" data-drag="{handle.action}" data-value="{value}" '
        f'data-key="{handle.action}{value}" data-anchor="{x:g} {y:g}" data-nudge="{handle.step:g}"'
        f"{' data-follows' if handle.follows else ''}/>"
    )


def _control(control: Button | Menu) -> str:
    if isinstance(control, Menu):
        options = "".join(
            [
                f'<option value="{escape(value)}"{" selected" * (value == control.value)}>{escape(label)}</option>'
                for value, label in control.options.items()
            ]
        )
        return (
            f"<label>{element('span', control.label)}"
            f'<select data-gesture="{control.action}" data-key="{control.action}">{options}</select></label>'
        )
    pressed = "" if control.pressed is None else f' aria-pressed="{str(control.pressed).lower()}"'
    spoken = f' aria-label="{escape(control.spoken)}"' if control.spoken else ""
    value = escape(control.value)
    return (
        f'<button type="button" data-gesture="{control.action}" value="{value}" data-key="{control.action}{value}"'
        f"{pressed}{spoken}>{escape(control.label)}</button>"
    )
