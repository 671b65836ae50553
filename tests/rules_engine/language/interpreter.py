"""A plain tree-walking interpreter of the rules language, to hold the compiler against.

It shares no code with the engine. It never pauses: `ask` answers each pick at once. Where the language means what
Python means, it lets Python decide, and any exception is a fault at the line of the statement that was running.
"""

import ast
import operator
from types import SimpleNamespace

SIGNS = {
    ast.Add: operator.add, ast.Sub: operator.sub, ast.Mult: operator.mul, ast.FloorDiv: operator.floordiv,
    ast.Mod: operator.mod, ast.Eq: operator.eq, ast.NotEq: operator.ne, ast.Lt: operator.lt, ast.LtE: operator.le,
    ast.Gt: operator.gt, ast.GtE: operator.ge, ast.In: lambda a, b: a in b, ast.NotIn: lambda a, b: a not in b,
    ast.Not: operator.not_, ast.USub: operator.neg,
}  # fmt: skip


class Leave(Exception):
    """A break, continue, return or win."""


class Card(SimpleNamespace):
    __eq__, __ne__, __hash__ = object.__eq__, object.__ne__, object.__hash__


class Player(Card):
    pass


class Interpreter:
    """Piles are Python lists, and read as tuples. `ask(seat, moves)` returns a move; chance is seat -1."""

    def __init__(self, text, cards, players, ask):
        self.ask, self.line, self.winners = ask, 0, []
        self.players = tuple(Player(seat=seat) for seat in range(players))
        for player in self.players:
            player.next = self.players[(player.seat + 1) % players]
        self.cards = [Card(**cells) for cells in cards]
        self.shared, self.own, self.functions = {"box": list(self.cards)}, [], {}
        for node in ast.parse(text).body:
            if isinstance(node, ast.FunctionDef):
                self.functions[node.name] = node
            elif isinstance(node, ast.Assign):
                self.declare(node.targets[0], node.value)

    def declare(self, target, value):
        def first():
            return [] if ast.unparse(value).startswith("pile(") else self.value(value, {})

        if isinstance(target, ast.Name):
            self.shared[target.id] = first()
            return
        self.own += [target.attr] * (target.value.id == "player")
        for owner in self.players if target.value.id == "player" else self.cards:
            setattr(owner, target.attr, first())

    def play(self):
        try:
            self.call("game", [])
        except Leave as leave:
            self.winners = sorted({player.seat for player in leave.args[1]})

    def summary(self):
        def plain(value):
            if isinstance(value, list | tuple):
                return [plain(item) for item in (value[::-1] if isinstance(value, list) else value)]
            return value.seat if isinstance(value, Player) else value.id if isinstance(value, Card) else value

        parts = {"piles": {}, "values": {}}
        for name, value in self.shared.items():
            parts["piles" if isinstance(value, list) else "values"][name] = plain(value)
        for name in self.own:
            values = [getattr(player, name) for player in self.players]
            parts["piles" if isinstance(values[0], list) else "values"][name] = list(map(plain, values))
        return parts

    def call(self, name, given):
        function, line = self.functions[name], self.line
        try:
            self.block(function.body, dict(zip([each.arg for each in function.args.args], given, strict=True)))
            result = None
        except Leave as leave:
            if leave.args[0] != "return":
                raise
            result = leave.args[1]
        self.line = line
        return result

    def block(self, block, names):
        for node in block:
            self.line = node.lineno
            self.statement(node, names)

    def statement(self, node, names):
        match node:
            case ast.If(test, body, orelse):
                self.block(body if self.value(test, names) else orelse, names)
            case ast.For(target, items):
                self.loop(node, (self.assign(target, item, names) for item in self.value(items, names)), names)
            case ast.While(test):
                self.loop(node, iter(lambda: bool(self.value(test, names)), False), names)
            case ast.Assign(targets, value):
                value = self.value(value, names)
                for target in targets:
                    self.assign(target, value, names)
            case ast.AugAssign(ast.Attribute(owner, name), sign, value):
                owner = self.value(owner, names)
                setattr(owner, name, SIGNS[type(sign)](getattr(owner, name), self.value(value, names)))
            case ast.AugAssign(target, sign, value):
                self.assign(target, SIGNS[type(sign)](self.value(target, names), self.value(value, names)), names)
            case ast.Break() | ast.Continue():
                raise Leave(type(node))
            case ast.Return(value):
                raise Leave("return", value and self.value(value, names))
            case ast.Assert(test):
                assert self.value(test, names)
            case ast.Expr(value):
                self.value(value, names)

    def loop(self, node, rounds, names):
        for _ in rounds:
            try:
                self.block(node.body, names)
            except Leave as leave:
                if leave.args[0] is ast.Break:
                    return
                if leave.args[0] is not ast.Continue:
                    raise
            self.line = node.lineno
        self.block(node.orelse, names)

    def assign(self, target, value, names):
        if isinstance(target, ast.Attribute):
            owner = self.value(target.value, names)
            getattr(owner, target.attr)
            setattr(owner, target.attr, value)
        elif isinstance(target, ast.Tuple):
            for each, item in zip(target.elts, value, strict=True):
                self.assign(each, item, names)
        else:
            (self.shared if target.id in self.shared else names)[target.id] = value

    def place(self, node, names):
        if isinstance(node, ast.Attribute):
            return getattr(self.value(node.value, names), node.attr)
        return self.players if node.id == "players" else (names if node.id in names else self.shared)[node.id]

    def value(self, node, names):
        def of(each):
            return each and self.value(each, names)

        match node:
            case ast.Constant(value):
                return value
            case ast.Name() | ast.Attribute():
                found = self.place(node, names)
                return tuple(found) if isinstance(found, list) else found
            case ast.BinOp(left, sign, right):
                left, right = of(left), of(right)
                assert not (isinstance(left, str) and isinstance(sign, ast.Mod))
                return SIGNS[type(sign)](left, right)
            case ast.UnaryOp(sign, operand):
                return SIGNS[type(sign)](of(operand))
            case ast.BoolOp(sign, parts):
                for part in parts:
                    if bool(value := of(part)) == isinstance(sign, ast.Or):
                        break
                return value
            case ast.Compare(left, signs, others):
                left = of(left)
                for sign, other in zip(signs, others, strict=True):
                    if not SIGNS[type(sign)](left, left := of(other)):
                        return False
                return True
            case ast.IfExp(test, body, orelse):
                return of(body if of(test) else orelse)
            case ast.List(items) | ast.Tuple(items):
                return tuple(map(of, items))
            case ast.Slice(lower, upper, step):
                return slice(of(lower), of(upper), of(step))
            case ast.Subscript(items, index):
                return of(items)[of(index)]
            case ast.ListComp() | ast.GeneratorExp():
                return tuple(self.each(node.elt, node.generators, names))
            case ast.Call(ast.Name("any" | "all" as word), [ast.GeneratorExp(item, loops)]):
                return {"any": any, "all": all}[word](self.each(item, loops, names))
            case ast.Call(ast.Name(name), given, keywords):
                piles = {"move": [1], "deal": [0, 1], "shuffle": [0]}.get(name, [])
                given = [self.place(each, names) if at in piles else of(each) for at, each in enumerate(given)]
                named = {each.arg: of(each.value) for each in keywords}
                return self.call(name, given) if name in self.functions else self.word(name)(*given, **named)
        raise NotImplementedError(ast.dump(node))

    def each(self, item, loops, names):
        if not loops:
            yield self.value(item, names)
            return
        for value in self.value(loops[0].iter, names):
            inner = names | {loops[0].target.id: value}
            if all(self.value(test, inner) for test in loops[0].ifs):
                yield from self.each(item, loops[1:], inner)

    def word(self, name):
        lists = {"range": lambda *bounds: tuple(range(*bounds)), "sorted": lambda *a, **k: tuple(sorted(*a, **k))}
        plain = {each.__name__: each for each in (len, sum, min, max, any, all, abs)}
        return lists.get(name) or plain.get(name) or getattr(self, name)

    def top(self, pile):
        assert isinstance(pile, tuple)
        return pile[-1]

    def highest(self, items, key):
        return tuple(each for each in items if all(getattr(each, key) >= getattr(other, key) for other in items))

    def move(self, cards, pile, under=False):
        for card in cards if isinstance(cards, tuple) else [cards]:
            places = [*self.shared.values(), *(value for player in self.players for value in vars(player).values())]
            next(place for place in places if isinstance(place, list) and card in place).remove(card)
            pile.insert(0 if under else len(pile), card)

    def deal(self, source, pile, n=1):
        for _ in range(min(n, len(source))):
            pile.append(source.pop())

    def shuffle(self, pile):
        if len(pile) > 1:
            by_id = {card.id: card for card in pile}
            pile[::-1] = [by_id[name] for name in self.ask(-1, ["shuffle", *by_id]).split()[1:]]

    def show(self, cards):
        pass

    def pick(self, seat, options, prefix=""):
        names = [f"seat {o.seat}" if isinstance(o, Player) else o.id if isinstance(o, Card) else o for o in options]
        moves = {f"{prefix}{name}": at for at, name in enumerate(names)}
        assert moves
        return moves[self.ask(seat, list(moves))]

    def random(self, options):
        return options[self.pick(-1, options, "random ")]

    def choose(self, p, options, least=None, most=None):
        if least is None:
            return options[self.pick(p.seat, options)]
        left, picked = list(options), []
        while left and len(picked) < most:
            if (at := self.pick(p.seat, left + ["done"] * (len(picked) >= least))) == len(left):
                break
            picked.append(left.pop(at))
        return tuple(picked)

    def together(self, players, options):
        return tuple(self.choose(player, options) for player in players)

    def do(self, card, p):
        for name, *given in (call.split() for call in card.effect.split(";") if call):
            self.call(name, [p, *map(int, given)])

    def win(self, p):
        raise Leave("win", p if isinstance(p, tuple) else [p])
