"""The room at a glance: who has solved what, who is stuck, and what they predicted."""

import time
from dataclasses import dataclass

import pandas as pd
import plotly.graph_objects as go

from .. import plotting
from ..prose import count
from .classes import Class
from .database import transaction
from .exercise import Exercise

STUCK_SETBACKS = 3  # failed checks and hints together
STUCK_MINUTES = 5
GONE_MINUTES = 60  # by then they have left, and are not stuck
STATES = {
    "Solved": plotting.GREEN,
    "Predicted wrongly": plotting.PINK,
    "Answered": plotting.BLUE,
    "Working": plotting.SKY,
    "Stuck": plotting.ORANGE,
}


@dataclass(frozen=True, eq=False)
class Board:
    exercises: dict[str, Exercise]
    nicknames: tuple[str, ...]  # in order of joining
    progress: pd.DataFrame  # a row for each exercise that a learner has opened

    @property
    def stuck(self) -> pd.DataFrame:
        return self.progress[self.progress["state"] == "Stuck"]

    @property
    def finished(self) -> int:
        return int((self.progress["outcome"] != "working").sum())

    def title(self, exercise_id: str) -> str:
        if exercise_id not in self.exercises:
            return exercise_id
        return f"{list(self.exercises).index(exercise_id) + 1}. {self.exercises[exercise_id].title}"

    @property
    def summary(self) -> str:
        if not self.nicknames:
            return "Nobody has joined yet."
        sentence = (
            f"{count(len(self.nicknames), 'learner has', 'learners have')} finished "
            f"{count(self.finished, 'exercise')}."
        )
        if self.stuck.empty:
            return f"{sentence} Nobody is stuck."
        worst = self.stuck["exercise"].value_counts()
        most = f"{count(worst.iloc[0], 'is', 'are')} stuck on “{self.title(worst.index[0])}”"
        return f"{sentence} {most}."

    def grid(self) -> pd.DataFrame:
        """Learners down the side, and across the top each exercise that anyone has opened."""
        states = self.progress.pivot(index="nickname", columns="exercise", values="state")
        opened = [name for name in self.exercises if name in states]
        states = states.reindex(index=list(self.nicknames), columns=opened)
        grid = states.astype(object).fillna("").rename(columns=self.title)
        grid.insert(0, "Solved", (states == "Solved").sum(axis=1).astype(int))
        return grid.reset_index(names="Learner")

    def stuck_list(self) -> pd.DataFrame:
        stuck = self.stuck.sort_values("minutes", ascending=False)
        return pd.DataFrame(
            {
                "Learner": stuck["nickname"],
                "Exercise": stuck["exercise"].map(self.title),
                "Minutes": stuck["minutes"].astype(int),
                "Failed checks": stuck["misses"],
                "Hints": stuck["hints"],
            }
        )

    def predictions(self, exercise_id: str) -> pd.Series:
        """How many chose each option."""
        chosen = self.progress.loc[self.progress["exercise"] == exercise_id, "prediction"]
        return chosen.value_counts().reindex(self.exercises[exercise_id].options, fill_value=0)

    def record(self, exercise_ids: tuple[str, ...]) -> pd.DataFrame:
        """A row for every learner and exercise."""
        everything = pd.MultiIndex.from_product([self.nicknames, exercise_ids])
        rows = self.progress.set_index(["nickname", "exercise"]).reindex(everything)
        finished = pd.to_datetime(rows["finished"].astype(float), unit="s")
        table = {
            "Outcome": rows["outcome"].fillna("not opened"),
            "Failed checks": rows["misses"].fillna(0).astype(int),
            "Hints": rows["hints"].fillna(0).astype(int),
            "Prediction": rows["prediction"],
            "Finished (UTC)": finished.dt.strftime("%Y-%m-%d %H:%M:%S"),
        }
        return pd.DataFrame(table).reset_index(names=["Learner", "Exercise"])


def read(group: Class) -> Board:
    with transaction() as database:
        seats = database.execute(
            "SELECT nickname FROM learners WHERE class_id = ? ORDER BY id", (group.id,)
        )
        nicknames = tuple(nickname for (nickname,) in seats)
        found = database.execute(
            """SELECT nickname, active,
                      exercise, outcome, misses, hints, prediction, opened, finished
               FROM progress JOIN learners ON learners.id = learner_id WHERE class_id = ?""",
            (group.id,),
        )
        rows = pd.DataFrame(map(tuple, found), columns=[name for name, *_ in found.description])

    now, rows = time.time(), rows.astype({"opened": float, "active": float})
    rows["minutes"] = (now - rows["opened"]) / 60
    latest = rows["opened"] == rows.groupby("nickname")["opened"].transform("max")
    here = latest & (now - rows["active"] < 60 * GONE_MINUTES)
    struggling = (rows["misses"] + rows["hints"] >= STUCK_SETBACKS) | (
        rows["minutes"] >= STUCK_MINUTES
    )
    names = {"solved": "Solved", "mispredicted": "Predicted wrongly", "working": "Working"}
    rows["state"] = rows["outcome"].map(names).astype(object)
    rows.loc[(rows["outcome"] == "working") & here & struggling, "state"] = "Stuck"
    return Board(group.exercises, nicknames, rows[rows["exercise"].isin(group.exercise_ids)])


def progress_chart(board: Board, spoil_predictions: bool) -> go.Figure:
    """A bar for each exercise up to the furthest that anyone has reached."""
    progress, order = board.progress, list(board.exercises)
    states = progress["state"]
    if not spoil_predictions:  # counts of right and wrong would give the answer away
        states = states.mask(progress["prediction"].notna(), "Answered")
    counts = pd.crosstab(progress["exercise"], states).reindex(order, fill_value=0)
    reached = max(
        (order.index(name) + 1 for name in progress["exercise"] if name in order), default=0
    )
    counts = counts.iloc[: max(reached, 4)]
    bars = [
        _bars(counts[state], colour).update(name=state)
        for state, colour in STATES.items()
        if state in counts
    ]
    titles = [board.title(name) for name in counts.index]
    return _tally(bars, titles, len(board.nicknames)).update_layout(showlegend=True)


def prediction_chart(board: Board, exercise_id: str, revealed: bool) -> go.Figure:
    counts, answer = board.predictions(exercise_id), board.exercises[exercise_id].answer
    right = [revealed and option == answer for option in counts.index]
    colours = [plotting.GREEN if is_right else plotting.BLUE for is_right in right]
    labels = [
        option + " (the answer)" * is_right
        for option, is_right in zip(counts.index, right, strict=True)
    ]
    return _tally([_bars(counts, colours)], labels, len(board.nicknames))


def _bars(counts: pd.Series, colour: str | list[str]) -> go.Bar:
    return go.Bar(
        x=counts.tolist(),
        y=list(range(len(counts))),
        text=[str(amount or "") for amount in counts],
        textangle=0,
        orientation="h",
        marker_color=colour,
        hoverinfo="x+name",
    )


def _tally(bars: list[go.Bar], labels: list[str], learners: int) -> go.Figure:
    return plotting.figure(
        bars,
        "Learners",
        barmode="stack",
        height=110 + 30 * len(labels),
        legend={"traceorder": "normal"},
        xaxis={"range": [0, max(learners, 1)], "dtick": 1 + learners // 12},
        yaxis={
            "tickvals": list(range(len(labels))),
            "ticktext": [plotting.escape(label, 48) for label in labels],
            "range": [len(labels) - 0.5, -0.5],
            "showgrid": False,
        },
    )
