"""A handout for a screen reader."""

from collections.abc import Iterable

from regtui.lessons.play.handout import Paper
from regtui.plain.describe.scenes import Account
from regtui.plain.wording import spoken
from regtui.scene import Scene


class SpokenPaper(Paper):
    """Whole lines, no rules, and charts as sentences."""

    def words(self, texts: Iterable[str]) -> str:
        lines = (spoken(line) for text in texts for line in text.splitlines())
        return "\n".join(self.theme.text(line) for line in lines if line)

    def heading(self, title: str, rule: str) -> str:
        return self.words([title])

    def scene(self, scene: Scene) -> str:
        return self.words(Account.of(scene, most_views=None).whole())
