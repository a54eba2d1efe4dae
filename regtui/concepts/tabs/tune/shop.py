"""Tuning on the made-up shop, whose truth is told once the test is opened."""

from functools import cached_property

import numpy as np

from regtui.concepts.cache import cached
from regtui.concepts.concept import Request
from regtui.concepts.tabs.leaks.audit_finding import Finding
from regtui.concepts.tabs.tune.controls import LEAVE_OUT, NONE, SPLIT
from regtui.concepts.tabs.tune.study import TunedTable
from regtui.concepts.tabs.tune.views import score_text
from regtui.controls import SEED
from regtui.data.tables.table import Column, DataTable, Selection
from regtui.data.tuning.curves import final_score, score_of
from regtui.data.tuning.sweeps import Answers
from regtui.engine.experiments import shop
from regtui.engine.rows import Sample
from regtui.scene import Figure, Prose, Role, Tone, Verdict, View

_NEW_CUSTOMERS = 1000
_TRUTHS = {
    "straight": ("20 + 4 * items + 0.2 * age", "rises in a straight line with items and age"),
    "bent": ("55 + 2 * items - 0.6 * (hour - 15) ** 2", "rises with items, and peaks at 15:00"),
    "stepped": ("30 + 25 * ((items > 4) & (hour > 14))", "jumps for over 4 items after 14:00"),
}


def _pandas_code(seed: int) -> str:
    customers, rows = shop.CUSTOMERS, shop.CUSTOMERS * shop.ORDERS_EACH
    return f"""\
import numpy as np
rng = np.random.default_rng({seed})
who = np.repeat(np.arange({customers}), {shop.ORDERS_EACH})
age, distance = rng.integers(18, 80, {customers}), rng.uniform(1, 20, {customers}).round(1)
age, distance = age[who], distance[who]
items, hour = rng.integers(1, 10, {rows}), rng.integers(8, 23, {rows})
truth = {_TRUTHS[shop.shape_of(seed)][0]}
habit, luck = rng.normal(0, {shop.HABIT:g}, {customers})[who], rng.normal(0, {shop.NOISE:g}, {rows})
spend = (truth + habit + luck).round(2)
tip = (0.1 * spend + rng.normal(0, 0.1, {rows})).round(2)
table = pd.DataFrame(dict(customer=who, age=age, distance=distance,
                          items=items, hour=hour, tip=tip, spend=spend))"""


@cached(8)
def _table(seed: int) -> DataTable:
    orders = shop.shop_orders(shop.shape_of(seed), np.random.default_rng(seed))
    names = tuple(f"c{number:02}" for number in range(shop.CUSTOMERS))
    numbers = {**orders.columns, "spend": orders.spend}
    columns = [Column("customer", "word", orders.customer, names)]
    columns += [Column(name, "number", values) for name, values in numbers.items()]
    rows = np.arange(len(orders.spend))
    return DataTable("the shop", tuple(columns), rows, pandas_code=_pandas_code(seed))


class TunedShop(TunedTable):
    def __init__(self, request: Request) -> None:
        settings = request.settings
        self.seed, left_out = settings[SEED], settings[LEAVE_OUT]
        selection = Selection(
            _table(self.seed),
            "spend",
            group="customer" * (settings[SPLIT] == "group"),
            excluded=() if left_out == NONE else (left_out,),
        )
        super().__init__(request, selection)

    def verdict(self) -> Verdict:
        """The audit can miss the customers, but here they are known."""
        verdict = super().verdict()
        if verdict.code == "leak" or self.selection.group:
            return verdict
        why = "a customer's orders are on both sides, so these scores are not for new customers."
        return Verdict("leak", f"Split first: {why} Set split to group.", Tone.BAD)

    def mend(self, leak: Finding) -> str:
        return "Mend that with the controls leave-out and split."

    @cached_property
    def _in_real_use(self) -> tuple[float, float]:
        """This model's score on new customers, who have not tipped yet; and the truth's."""
        rng = np.random.default_rng([self.seed, 1])
        new = shop.shop_orders(shop.shape_of(self.seed), rng, _NEW_CUSTOMERS)
        known = {**new.columns, "tip": np.full(len(new.spend), np.nan)}
        rows = Sample(np.column_stack([known[c.name] for c in self.problem.features]), new.spend)
        live = final_score(self.problem, self.curve.family, self.value, rows)
        return live, score_of(self.problem, new.spend, Answers(new.expected, new.expected))

    def figures(self) -> list[Figure]:
        figures = super().figures()
        if self.request.test_open:
            live, ceiling = self._in_real_use
            figures.insert(2, self._score("true_score", live, "in real use", Role.TRUTH))
            figures.append(self._score("ceiling_score", ceiling, "the best possible", Role.TRUTH))
        return figures

    def views(self) -> list[View]:
        views = super().views()
        if self.request.test_open:
            views.insert(1, self._truth())
        return views

    def _truth(self) -> Prose:
        live, ceiling = (score_text(self.metric, score) for score in self._in_real_use)
        return Prose(
            "truth",
            "The truth",
            [
                f"Spend {_TRUTHS[shop.shape_of(self.seed)][1]}. Each customer also has a habit "
                "that no column shows.",
                "The tip is a tenth of the spend, and is not known until afterwards.",
                (f"On {_NEW_CUSTOMERS:,} new customers this model scores {live}.", Role.MODEL),
                (f"Knowing the truth would score {ceiling}.", Role.TRUTH),
            ],
        )
