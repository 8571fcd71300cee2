"""Seeded random tables and formulas, in the forms that R users type."""

import random

WORDS = ["apple", "Banana", "cherry", "Éclair", "eel", "a b", "ab", "_x", "10", "9", "B", "b"]
WORDS += ["Zoo", "zèbre", "a-1", "<5", ">5", "Øst", "None", "a.2", "(none)"]
NUMBERS = ["x", "z.1", "`w w`", "größe", "lambda"]
FACTORS = ["f", "class", "C", "ok"]
TEMPLATES = """log({p}); log({p},2); log({p}, base=10); log2({p}); log10({p}); log1p({p}); sqrt({p})
    exp({p}/10); abs({n}); sin({n}); cos(2*pi*{n}); scale({n}); scale({n},scale=FALSE); log({n})
    scale({n}, center=FALSE); poly(p,2); poly(p, degree=3); poly({n},2,raw=TRUE); poly(p, 1)
    I({n}^2); I(-{n}^2); I({n}*{n}); I(1/{p}); I({n}-.5*{n}+1e3); I(({n}+1)/2); I(2^-{p})
    I(p-mean(p)); I(p/sd(p)); I({n}>0); I({n}>0&{p}<3); I(!{n}>0|ok); I(k%%2); I(k%/%2); I(k==2)
    I({n}*100000); I({n}*0.0001); factor(k); as.factor(k); factor(k/4); factor({f}); I(ok*{n})
    relevel(factor(k),ref="3"); relevel(factor(k), 2); relevel(C,'low'); I(C=="low"); I(C!='mid')
    ifelse({n}>0,"up","Down"); ifelse(ok,{n},0); ifelse({n}>0, TRUE, FALSE); I(k %in% c(1,3))
    factor(k,levels=c(3,1,2)); factor(k, labels=c("one","two","three")); factor(k, levels=3:1)"""
RESPONSES = ["y"] * 6 + ["log(abs(y))", "y/1000", "y - 2*p", "I(y^2)", "y*1e6"]


def table(rng: random.Random) -> dict:
    """Return columns as lists, with None for missing, and the levels of the one true factor."""
    n = rng.choice([9, 14, 25, 40, 60, 90])
    gaps = rng.choice([0, 0, 0.04])

    def column(draw, gaps=gaps):
        return [None if rng.random() < gaps else draw() for _ in range(n)]

    def choices(values, gaps=gaps):
        return column(lambda: rng.choice(values), gaps)

    def normals(scale):
        return column(lambda: float(f"{rng.gauss(0.3, 1) * scale:.4g}"))

    columns = {name.strip("`"): normals(10 ** rng.randint(-2, 2)) for name in NUMBERS}
    columns["p"] = column(lambda: round(rng.uniform(0.2, 6), 3), gaps=0)
    columns["k"] = [1, 2, 3, *choices([1, 2, 3])[3:]]
    columns["f"] = choices(["w", *rng.sample(WORDS, rng.randint(1, 3))])
    columns["class"] = choices(["V", *rng.sample(WORDS, 2)])
    columns["C"] = ["low", "mid", *choices(["low", "mid", "high"])[2:]]
    columns["ok"] = choices([True, False])
    scale, signal = 10 ** rng.randint(-4, 5), rng.choice([0, 1, 20])
    columns["y"] = [float(f"{(signal * p + rng.gauss(0, 1)) * scale:.11g}") for p in columns["p"]]
    return {"columns": columns, "levels": {"C": ["mid", "unused", "low", "high"]}}


def formula(rng: random.Random) -> str:
    """Return a formula for any such table."""
    templates = [text.strip() for text in TEMPLATES.replace("\n", ";").split(";")]

    def variable():
        if rng.random() < 0.65:
            return rng.choice(NUMBERS + FACTORS * 2)
        return rng.choice(templates).format(n=rng.choice(NUMBERS), p="p", f=rng.choice(FACTORS))

    def terms(depth):
        if depth == 0 or rng.random() < 0.25:
            return variable()
        sign = rng.choice(["+"] * 5 + ["*", "*", ":", ":", "/", " %in% "])
        text = f"{terms(depth - 1)}{sign}{terms(depth - 1)}"
        return rng.choice([text, text, text, f"({text})", f"({text})", f"({text})^2"])

    right = terms(rng.randint(1, 3))
    if rng.random() < 0.05:
        right = rng.choice([".", f". + {right}", f"{right} + ."])
    if rng.random() < 0.15:  # only a term is removed: every variable stays, and so every row
        a, b = variable(), variable()
        right = f"{right} + {a}*{b} - {a}:{b}" if a != b else right
    right = rng.choice(["{}"] * 6 + ["0 + {}", "{} - 1", "-1 + {}", "1 + {}"]).format(right)
    return f"{rng.choice(RESPONSES)} ~ {right}"


def options(rng: random.Random, n: int) -> dict:
    """Return any weights, with -1 for a missing one, and any kind of robust standard error."""
    chosen = {"se": rng.choice(["HC0", "HC1", "HC2", "HC3"])}
    if rng.random() < 0.5:
        odd = rng.choice([[], [], [0], [-1], [0, -1]])
        weights = [round(rng.lognormvariate(0, 1) + 0.01, 2) for _ in range(n)]
        chosen["weights"] = [rng.choice(odd) if odd and rng.random() < 0.06 else w for w in weights]
    return chosen
