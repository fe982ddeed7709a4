"""Papers set by real LaTeX classes. Each figure has a colour of its own, which shows where it truly is."""

import random
import subprocess

import numpy as np
import pymupdf

from tests.typeset import prose

COLOURS = [(255, 0, 0), (0, 170, 0), (0, 0, 255), (255, 0, 255), (0, 200, 200), (255, 130, 0), (130, 0, 255)]
TITLE = "Slow cooling of layered oxide films under strain"
CAPTIONS = [
    "Growth of the film with time.",
    "Resistance of four samples against temperature, measured on cooling and again on heating. "
    "The solid lines are fits to the model of the text, and the dashed line marks the transition.",
    "Steps by which the samples were made and measured.",
    "Yield of the first batch, which was grown slowly.",
    "Yield of the second batch, which was grown fast.",
    "Two views of the same surface: (a) before annealing and (b) after annealing.",
    "Spread of the grain sizes over the whole wafer.",
]

PREAMBLE = r"""
\usepackage{tikz,booktabs,amsmath}
\newcommand\plot[2]{\begin{tikzpicture}[font=\footnotesize]
  \draw (0,0) rectangle (#1,#2); \draw (0,0) .. controls (0.3*#1,#2) .. (#1,0.4*#2);
  \foreach \t in {1,2,3} {\draw (0.25*\t*#1,0) -- ++(0,-2pt) node[below] {\t0};
    \draw (0,0.25*\t*#2) -- ++(-2pt,0) node[left] {0.\t};}
  \node at (0.5*#1,-22pt) {Temperature (K)}; \node[rotate=90] at (-28pt,0.5*#2) {Signal};
\end{tikzpicture}}
\newcommand\flowsteps{\begin{tikzpicture}[every node/.style={draw,text width=48pt,font=\small}]
  \node (a) {Grow the film slowly}; \node (b) at (2.5,0) {Cool it in the dark};
  \node (c) at (2.5,-1.8) {Measure it twice}; \draw[->] (a) -- (b); \draw[->] (b) -- (c);
\end{tikzpicture}}
"""
TABLE = r"""\begin{table}[t]\caption{Samples and their thickness.}\centering\begin{tabular}{lrr}\toprule
Sample & Thickness & Strain\\\midrule A & 10 & 0.1\\ B & 20 & 0.2\\ C & 40 & 0.4\\
\bottomrule\end{tabular}\end{table}"""


def typeset_class(folder, opening, front=None, seed=0):
    """Compiles the same paper under the given document class, and returns its path."""
    chance = random.Random(seed)

    def drawn(index, graphic):
        red, green, blue = COLOURS[index]
        caption = rf"\caption{{{CAPTIONS[index]}}}\label{{f{index}}}"
        return rf"{{\color[RGB]{{{red},{green},{blue}}}{graphic}}}{caption}"

    def figure(content, environment="figure"):
        place = chance.choice(["t", "tbp", "htbp"]) if environment == "figure" else "tp"
        return rf"\begin{{{environment}}}[{place}]\centering {content}\end{{{environment}}}"

    def half(content):
        return rf"\begin{{minipage}}[t]{{0.47\linewidth}}\centering {content}\end{{minipage}}"

    small, panel = r"\plot{80pt}{50pt}", r"\plot{50pt}{50pt}"
    floats = [
        figure(drawn(0, r"\plot{150pt}{90pt}")),
        figure(drawn(1, rf"{small}\hspace{{40pt}}{small}\\[20pt]{small}\hspace{{40pt}}{small}"), "figure*"),
        TABLE + figure(drawn(2, r"\flowsteps")),
        figure(half(drawn(3, small)) + r"\hfill" + half(drawn(4, small)), "figure*"),
        figure(drawn(5, half(panel + r"\\{\small (a) Before}") + half(panel + r"\\{\small (b) After}"))),
        figure(drawn(6, r"\rule{150pt}{80pt}")),
    ]
    body = ""
    for index, floated in enumerate(floats):
        body += (
            rf"\section{{Results of trial {index + 1}}}{prose(chance.randint(40, 160), seed + index)}"
            + "\n\n"
        )
        body += rf"Figure~\ref{{f{index}}} shows the outcome. {prose(50, index)}"
        body += rf"\begin{{equation}}R = \frac{{a^2}}{{b}} + \sum_i x_i\end{{equation}}{floated}"
        body += f"where the sum is over layers. {prose(chance.randint(60, 200), index + 9)}\n\n"
    front = front or r"\title{TITLE}\author{Ada Quill}\maketitle"
    source = (
        opening
        + PREAMBLE
        + r"\begin{document}"
        + front.replace("TITLE", TITLE)
        + body
        + r"\clearpage\end{document}"
    )
    (folder / "paper.tex").write_text(source)
    for _ in range(2):
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "paper.tex"]
        subprocess.run(command, cwd=folder, check=True, capture_output=True)
    return folder / "paper.pdf"


def coloured_boxes(path):
    """The page and box of each figure, in the order of `CAPTIONS`."""
    found = {}
    with pymupdf.open(path) as document:
        for page in document:
            pixmap = page.get_pixmap(dpi=144, annots=False)
            ink = 255 - np.frombuffer(pixmap.samples, np.uint8).reshape(pixmap.height, pixmap.width, 3)
            rows, columns = np.nonzero((ink[..., 0] != ink[..., 1]) | (ink[..., 1] != ink[..., 2]))
            tints = ink[rows, columns].astype(float)
            strength = tints.max(axis=1, keepdims=True)
            for index, colour in enumerate(COLOURS):
                hit = (np.abs(tints / strength * 255 - (255 - np.array(colour))) < 10).all(axis=1)
                hit &= strength[:, 0] > 80
                if hit.sum() > 1000:
                    edges = columns[hit].min(), rows[hit].min(), columns[hit].max() + 1, rows[hit].max() + 1
                    found[index] = page.number + 1, tuple(edge / 2 for edge in edges)
    return [found[index] for index in range(len(COLOURS))]
