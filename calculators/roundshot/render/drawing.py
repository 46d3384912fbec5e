"""A diagram as SVG, with its handles and controls. The page reports what is done to them, and Python answers."""

from roundshot.render.markup import button, element, escape, options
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
    action, value = control.action, escape(control.value)
    if isinstance(control, Menu):
        menu = f'<select data-gesture="{action}" data-key="{action}">{options(control.options, control.value)}</select>'
        return f"<label>{element('span', control.label)}{menu}</label>"
    does = f'data-gesture="{action}" value="{value}" data-key="{action}{value}"'
    return button(control.label, does, name=control.spoken, pressed=control.pressed)
