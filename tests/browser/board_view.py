"""A board in any host, played as a person would play it."""

import re
from pathlib import Path

from playwright.sync_api import expect

AXE = Path(__file__).parents[2] / "node_modules" / "axe-core" / "axe.min.js"

_POINT = """(root, [pile, index]) => {
  const { layout, animator, canvas } = root.board.renderer;
  const cards = animator.sprites[pile];
  const { x, y } = cards.at(index)?.to ?? layout.places[pile];
  const next = index === -1 ? undefined : cards.at(index + 1)?.to;
  const [width, height] = [layout.cardWidth, layout.cardHeight];
  const box = canvas.getBoundingClientRect();
  // A covered card is pressed in the middle of its visible strip.
  const across = !next || next.x === x ? width / 2 : (next.x - x) / 2 + (next.x < x ? width : 0);
  const down = !next || next.y === y ? height / 2 : (next.y - y) / 2;
  return [box.left + x + across, box.top + y + down];
}"""

_PAINTED = """root => Object.fromEntries(
  Object.entries(root.board.renderer.animator.sprites)
    .map(([id, all]) => [id, all.map(sprite => sprite.card)])
)"""

# An intersection observer knows of every ancestor that clips, and of the window.
_OUT_OF_VIEW = """root => new Promise(resolve => {
  const parts = [...root.querySelectorAll(
    ".cw-toolbar :is(button, select, input), .cw-pile, .cw-status-line, .cw-side, " +
    ".cw-header, .cw-body > *, .cw-step, .cw-feedback"
  )].filter(part => part.offsetHeight);
  const observer = new IntersectionObserver(entries => {
    observer.disconnect();
    resolve(entries.filter(entry => entry.intersectionRatio < 0.99).map(
      ({target}) => `${target.className}: ${target.ariaLabel ?? target.textContent}`.slice(0, 80)
    ));
  });
  for (const part of parts) observer.observe(part);
})"""


class BoardView:
    def __init__(self, root):
        self.root = root
        self.page = root.page
        self.canvas = root.locator("canvas")
        self.message = root.locator(".cw-message")
        self.counter = root.locator(".cw-counter")
        self.voice = root.locator(".cw-status [role=log]")

    def rest(self):
        """Wait until Python has answered and the cards lie still."""
        expect(self.root).not_to_have_attribute("data-busy", "", timeout=60_000)

    def scroll_into_view(self):
        """Scroll to the board, as a user does once after running its cell."""
        self.root.evaluate(
            """async root => {
              for (let frame = 0; frame < 6; frame++) {
                await new Promise(requestAnimationFrame);
                root.scrollIntoView({block: "nearest"});
              }
            }"""
        )

    def out_of_view(self):
        """The controls, piles and words that cannot be seen whole without scrolling."""
        return self.root.evaluate(_OUT_OF_VIEW)

    def layout(self):
        return self.root.evaluate("root => root.board.renderer.layout")

    def button(self, name):
        return self.root.get_by_role("button", name=name, exact=True)

    def tab(self, name):
        return self.root.get_by_role("tab", name=name, exact=True)

    def pile(self, pile):
        """The element that stands for a pile to the keyboard and to screen readers."""
        return self.root.locator(f'[data-pile="{pile}"]')

    def piles(self):
        """The cards on the canvas, by pile."""
        return self.root.evaluate(_PAINTED)

    def rows(self):
        return [cards for pile, cards in self.piles().items() if pile.isdigit()]

    def snapshot(self):
        return self.root.evaluate("root => root.board.snapshot")

    def overlays(self):
        return self.root.evaluate("root => Object.fromEntries(root.board.renderer.overlays)")

    def point(self, pile, index=-1):
        """Where on the page a card shows, or an empty pile's slot."""
        self.canvas.evaluate("canvas => canvas.scrollIntoView({block: 'nearest'})")
        return tuple(self.root.evaluate(_POINT, [str(pile), index]))

    def card_point(self, card):
        pile, cards = next(item for item in self.piles().items() if card in item[1])
        return self.point(pile, cards.index(card) - len(cards))

    def lift(self, pile, count=1):
        """Start a drag."""
        x, y = self.point(pile, -count)
        self.page.mouse.move(x, y)
        self.page.mouse.down()
        self.page.mouse.move(x + 6, y + 6)

    def drag(self, source, target, count=1):
        self.lift(source, count)
        self.page.mouse.move(*self.point(target + "1" if target in ("f", "c") else target))
        self.page.mouse.up()
        self.rest()

    def click(self, pile, index=-1):
        self.page.mouse.click(*self.point(pile, index))
        self.rest()

    def double_click(self, pile):
        self.page.mouse.dblclick(*self.point(pile))
        self.rest()

    def play(self, moves):
        """Drag each move of a move text."""
        for source, target, count in re.findall(r"(\w+)-([fc]?\d*)(?:x(\d+))?", moves):
            self.drag(source, target, int(count or 1))

    def press(self, *keys):
        """Press keys, first putting the focus on the table unless it is somewhere on the board."""
        self.root.evaluate("root => root.matches(':focus-within') || root.board.focus()")
        for key in keys:
            self.page.keyboard.press(key)
        self.rest()

    def screenshot(self, path):
        self.root.screenshot(path=path)

    def axe_violations(self):
        if not self.page.evaluate("'axe' in window"):
            self.page.evaluate(AXE.read_text(encoding="utf-8"))
        found = self.root.evaluate("root => axe.run(root).then(result => result.violations)")
        return [(each["id"], [node["html"] for node in each["nodes"]]) for each in found]
