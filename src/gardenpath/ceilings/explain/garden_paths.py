"""Where the best parser loses its probability, and to which rival."""

from collections.abc import Hashable, Iterator
from dataclasses import dataclass, replace
from fractions import Fraction

from gardenpath.ceilings.exact.finite import Solution
from gardenpath.ceilings.exact.lookup_tables import Table, observations
from gardenpath.ceilings.setting import SLOT, Words
from gardenpath.parsing.distances import demands
from gardenpath.parsing.kinds import Prediction, is_right
from gardenpath.parsing.oracles import advance
from gardenpath.trees.forest import first_tree, some_trees
from gardenpath.trees.tree import Tree

Place = tuple[int, int]  # a sentence's index, and a position in it


@dataclass(frozen=True)
class GardenPath:
    """Sentences that are lost at one decision. Words and positions are in reading order."""

    lost: Fraction  # their weight
    sentences: int
    position: int | None  # None if the tree builder can make none of their targets
    visible: Words  # the words that the decision sees
    loser: Tree  # of the heaviest of them
    winner: Tree | None = None  # of the sentence that the parser serves there
    word: str | None = None  # the loser's word that tells the two apart, or <end>
    ahead: int | None = None  # how far it lies after the position; negative if before


def garden_paths(solution: Solution) -> list[GardenPath]:
    """The decisions at which sentences are lost, costliest first. They add up to the whole loss."""
    problem = solution.problem
    by_weight = sorted(range(len(problem.sentences)), key=lambda i: -problem.sentences[i].weight)
    owners: dict[Hashable, Place] = {}
    for index in by_weight:
        if index in solution.won:
            for situation, position, _ in _decisions(solution, index):
                owners.setdefault(situation, (index, position))
    paths: dict[Hashable, GardenPath] = {}
    for index in by_weight:
        if index in solution.won:
            continue
        decisions = list(_decisions(solution, index))
        situation, position, _ = next((d for d in decisions if not d[2]), decisions[-1])
        path = paths.get(situation) or _describe(solution, (index, position), owners.get(situation))
        weight = problem.sentences[index].weight
        paths[situation] = replace(path, lost=path.lost + weight, sentences=path.sentences + 1)
    losses = list(paths.values())
    if unbuildable := problem.unbuildable:
        example = first_tree(max(unbuildable, key=lambda sentence: sentence.weight).targets)
        lost = sum((sentence.weight for sentence in unbuildable), Fraction(0))
        losses.append(GardenPath(lost, len(unbuildable), None, (), example))
    return sorted(losses, key=lambda path: -path.lost)


def _decisions(solution: Solution, index: int) -> Iterator[tuple[Hashable, int, bool]]:
    """Each situation with its position, and whether a right tree is still within reach."""
    trie, policy = solution.problem.trie, solution.policy
    words, targets = trie.words[index], trie.targets[index]
    if isinstance(policy, Table):
        states = {0: targets.start}
        for position, (situation, alive) in enumerate(policy.beams(words), 1):
            steps = ((history, *policy.histories[history]) for history in alive)
            after = {h: advance(targets, states.get(parent), block) for h, parent, block in steps}
            states = {history: state for history, state in after.items() if state is not None}
            yield situation, position, bool(states)
        return
    assert isinstance(policy, dict)
    views = list(observations(words, solution.setting.window))[1:-1]
    wanted = demands(solution.won.get(index) or trie.any_derivation(index), range(len(views)))
    broken = {max(a, b) for a, b in wanted if policy.get(views[a], -1) <= policy.get(views[b], -1)}
    yield from ((view, gap + 2, gap not in broken) for gap, view in enumerate(views))
    yield "end", len(words) + 1, True


def _describe(solution: Solution, loser: Place, winner: Place | None) -> GardenPath:
    problem, (index, position) = solution.problem, loser
    words, window = problem.sentences[index].words, solution.setting.window
    slots = words[:1] == (SLOT,)
    visible = tuple(w for t, w in enumerate(words, 1) if window.sees(position, t) and w != SLOT)
    tree = first_tree(problem.originals[index].targets)
    path = GardenPath(Fraction(0), 0, position - slots, visible, tree)
    if winner is None:
        return path
    other = problem.sentences[winner[0]].words

    def word_at(row: Words, t: int) -> str:
        return "<start>" if t < 1 + slots else "<end>" if t > len(row) else row[t - 1]

    reach = max(len(words), len(other)) + 1
    for ahead in sorted(range(-reach, reach + 1), key=lambda offset: (abs(offset), -offset)):
        if word_at(words, position + ahead) != word_at(other, winner[1] + ahead):
            path = replace(path, word=word_at(words, position + ahead), ahead=ahead)
            break
    return replace(path, winner=_served_tree(solution, winner[0]))


def _served_tree(solution: Solution, index: int) -> Tree:
    """Of a sentence's tied parses, the one that the parser builds, if it is among the first few."""
    problem = solution.problem
    trees = some_trees(problem.originals[index].targets, 50)
    if len(trees) == 1 or problem.sentences[index] is not problem.originals[index]:
        return trees[0]
    actions = [action for block in solution.won[index] for action in block]
    built = Prediction(problem.kind.transitions.run(actions, problem.sentences[index].words))
    return next((tree for tree in trees if is_right(problem.kind, tree, built)), trees[0])
