"""The commands. Each imports what it needs when it runs, so that `--help` is quick."""

from enum import StrEnum
from pathlib import Path
from typing import Annotated

import typer

from figmill import __version__
from figmill.errors import FigmillError, UsageError

app = typer.Typer(
    help="Turn scientific papers into figure benchmarks for vision-language models.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)

DEFAULT_WORKSPACE = Path("figmill-workspace")

Pdfs = Annotated[list[Path], typer.Argument(metavar="PDFS...", help="PDF files, or folders to search.")]
WorkspaceOption = Annotated[
    Path, typer.Option("--workspace", "-w", metavar="DIR", help="The workspace folder.")
]
Jobs = Annotated[
    int | None,
    typer.Option("--jobs", "-j", metavar="N", min=1, help="Papers at a time. Default: one a core."),
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


class Format(StrEnum):
    HF = "hf"


class Engine(StrEnum):
    BUILTIN = "builtin"
    MINERU = "mineru"


LayoutOption = Annotated[
    Engine | None,
    typer.Option(
        "--layout", case_sensitive=False, help="The engine that reads these papers; mineru reads scans."
    ),
]
LayoutFrom = Annotated[
    Path | None, typer.Option("--layout-from", metavar="DIR", help="Use MinerU output that you already have.")
]


def _print_version(wanted: bool) -> None:
    if wanted:
        print(f"figmill {__version__}")
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


@app.command()
def build(
    pdfs: Pdfs,
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    no_prefect: Annotated[
        bool, typer.Option("--no-prefect", help="Run the same stages without Prefect.")
    ] = False,
    retry: Annotated[bool, typer.Option("--retry", help="Try again the papers that were skipped.")] = False,
    jobs: Jobs = None,
    layout: LayoutOption = None,
    layout_from: LayoutFrom = None,
) -> None:
    """Turn PDFs into a benchmark, doing only what is missing."""
    from figmill.cli import display
    from figmill.flows.build import build
    from figmill.flows.layouts import LayoutChoice

    choice = LayoutChoice(layout, layout_from)
    with display.progress("Stopped. What was done is kept; run the same command to go on.") as progress:
        built = build(
            pdfs, workspace, prefect=not no_prefect, jobs=jobs, layout=choice, retry=retry, progress=progress
        )
    display.print_status(built.status)
    if not built.status.items:
        raise FigmillError("no item could be made, so there is no release; the lines above say why")
    display.print_release(built.release, built.status.items, changed=built.did_work)


@app.command()
def extract(
    pdfs: Pdfs,
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="The folder to write.")],
    no_images: Annotated[bool, typer.Option("--no-images", help="Only locate: no crops, no panels.")] = False,
    overlay: Annotated[
        bool, typer.Option("--overlay", help="Also draw what was found on each page.")
    ] = False,
    jobs: Jobs = None,
    layout: LayoutOption = None,
    layout_from: LayoutFrom = None,
    workspace: Annotated[
        Path, typer.Option("--workspace", "-w", metavar="DIR", help="Read figmill.toml from this folder.")
    ] = DEFAULT_WORKSPACE,
) -> None:
    """Extract figures, captions and context alone."""
    from figmill.cli import display
    from figmill.flows.extract import extract
    from figmill.flows.layouts import LayoutChoice
    from figmill.settings import load_settings

    if workspace != DEFAULT_WORKSPACE and not workspace.is_dir():
        raise UsageError(f"{workspace} is not a folder; -w names the one that holds figmill.toml")
    settings, choice = load_settings(workspace), LayoutChoice(layout, layout_from)
    with display.progress("Stopped.") as progress:
        found = extract(
            pdfs,
            out,
            settings,
            images=not no_images,
            overlay=overlay,
            layout=choice,
            jobs=jobs,
            progress=progress,
        )
    display.print_notices(found.failed, found.duplicates, found.warnings, most=None)
    if not found.papers:
        raise FigmillError("no paper could be read")
    display.say(
        f"{display.count(found.figures, 'figure')} from {display.count(found.papers, 'paper')} in {out}"
    )


@app.command()
def init(workspace: WorkspaceOption = DEFAULT_WORKSPACE) -> None:
    """Write a commented figmill.toml."""
    from figmill.cli import display
    from figmill.files import require_folder, write_whole
    from figmill.settings import SETTINGS_FILE, commented_defaults

    require_folder(workspace)
    path = workspace / SETTINGS_FILE
    if path.exists():
        display.say(f"{path} exists already and was left as it is.")
        return
    write_whole(path, commented_defaults().encode())
    display.say(f"Wrote {path}. Next: figmill build PDFS -w {display.quoted(workspace)}")


@app.command()
def status(workspace: WorkspaceOption = DEFAULT_WORKSPACE, as_json: AsJson = False) -> None:
    """Show the funnel: what was kept and dropped, and why."""
    from figmill.cli import display
    from figmill.flows.stages import is_outdated
    from figmill.warehouse import funnel
    from figmill.warehouse.workspace import Workspace

    opened = Workspace(workspace)
    state = funnel.status(opened.database)
    if as_json:
        display.print_json(state.model_dump())
    else:
        display.print_status(state, in_full=True)
        display.print_next_step(state, workspace, is_outdated(opened))


@app.command()
def sql(
    query: Annotated[str, typer.Argument(help="One query that only reads. Try SHOW TABLES.")],
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    as_json: AsJson = False,
) -> None:
    """Query the warehouse, read-only."""
    from figmill.cli import display
    from figmill.warehouse.query import run_query
    from figmill.warehouse.workspace import Workspace

    columns, rows = run_query(Workspace(workspace).database, query)
    if as_json:
        display.print_json([dict(zip(columns, row, strict=True)) for row in rows])
    else:
        display.print_rows(columns, rows)


@app.command()
def export(
    out: Annotated[Path, typer.Option("--out", "-o", metavar="DIR", help="A new or empty folder.")],
    workspace: WorkspaceOption = DEFAULT_WORKSPACE,
    format: Annotated[
        Format, typer.Option(case_sensitive=False, help="hf: a Hugging Face dataset.")
    ] = Format.HF,
) -> None:
    """Write a frozen release, which later builds leave alone."""
    from figmill.cli import display
    from figmill.flows.export import export
    from figmill.flows.stages import is_outdated
    from figmill.warehouse.workspace import Workspace

    opened = Workspace(workspace)
    outdated = is_outdated(opened)
    display.print_release(out, export(opened, out), changed=True)
    if outdated:
        display.print_warning("the settings or rules have changed since the build that this export holds")
