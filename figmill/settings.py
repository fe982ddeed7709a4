"""figmill.toml: its keys, how it is read, and the commented file that `init` writes."""

import difflib
import json
import tomllib
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import Any, Literal, TypeVar, get_args

from pydantic import BaseModel, ConfigDict, Field, ValidationError, field_validator

from figmill.errors import UsageError

SETTINGS_FILE = "figmill.toml"
MAX_TOML_BYTES = 1_000_000

Recipe = Literal["perturbed", "sibling", "panel"]


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False, validate_default=True)


class DatasetSettings(Section):
    name: str = Field("Figure benchmark", min_length=1, description="Title of the dataset card.")
    description: str = Field("", description="A paragraph of your own for the card.")


class ExtractionSettings(Section):
    dpi: int = Field(300, ge=72, le=1200, description="Resolution of the crops.")


class QuestionSettings(Section):
    recipes: list[Recipe] = Field(list(get_args(Recipe)), min_length=1, description="Kinds of item to make.")
    domain: str = Field("general", description="Vocabulary for edits: a pack's name, or your own .toml file.")
    min_richness: int = Field(1, ge=1, description="Ask only about figures with at least this many parts.")

    @field_validator("recipes", mode="before")
    @classmethod
    def _any_case_once_each(cls, names: Any) -> Any:
        names = [names] if isinstance(names, str) else names
        return sorted({str(name).strip().lower() for name in names}) if isinstance(names, list) else names


class Limits(Section):
    file_megabytes: float = Field(500, gt=0, description="Size of one PDF.")
    pages: int = Field(2000, gt=0, description="Pages of one PDF.")
    megapixels: float = Field(200, gt=0, description="Size of one embedded image, or of one crop.")
    seconds: float = Field(600, gt=0, le=1_000_000, description="Time to extract one PDF.")


class Settings(Section):
    dataset: DatasetSettings = DatasetSettings()
    extraction: ExtractionSettings = ExtractionSettings()
    questions: QuestionSettings = QuestionSettings()
    limits: Limits = Limits()


Model = TypeVar("Model", bound=BaseModel)


def load_settings(workspace: Path) -> Settings:
    path = workspace / SETTINGS_FILE
    return read_toml(path, Settings) if path.exists() else Settings()


def read_toml(path: Path, model: type[Model]) -> Model:
    """A file that users write, as a record; any fault is a `UsageError` that names its place."""
    if path.stat().st_size > MAX_TOML_BYTES:
        raise UsageError(f"{path} is over the limit of {MAX_TOML_BYTES:,} bytes")
    try:
        return model.model_validate(tomllib.loads(path.read_text("utf-8-sig")))
    except UnicodeDecodeError:
        raise UsageError(f"{path} is not UTF-8 text; save it as UTF-8") from None
    except (tomllib.TOMLDecodeError, RecursionError) as error:
        raise UsageError(f"{path} is not valid TOML: {error}") from None
    except ValidationError as error:
        faults = (_describe(fault, model) for fault in error.errors())
        raise UsageError("\n".join(f"{path}: {fault}" for fault in faults)) from None


def _describe(fault: Mapping[str, Any], model: type[BaseModel]) -> str:
    place = ".".join(map(str, fault["loc"]))
    if fault["type"] != "extra_forbidden":
        return f"{place}: {fault['msg']}"
    known = dict(_keys(model))
    close = difflib.get_close_matches(fault["loc"][-1].lower(), known, n=1)
    return f"unknown key {place}" + (f"; did you mean {known[close[0]]}?" if close else "")


def _keys(model: type[BaseModel], table: str = "") -> Iterator[tuple[str, str]]:
    """Each key of a file, with a phrase that says where it belongs."""
    for name, field in model.model_fields.items():
        yield name, f"{name} under [{table}]" if table else name
        for kind in (field.annotation, *get_args(field.annotation)):
            if isinstance(kind, type) and issubclass(kind, BaseModel):
                yield from _keys(kind, name)


def commented_defaults() -> str:
    lines = ["# Settings of this workspace. Each shows its default; remove the # to change it."]
    for table, section in Settings():
        lines += ["", f"[{table}]"]
        for name, field in type(section).model_fields.items():
            lines += [f"## {field.description}", f"# {name} = {json.dumps(field.default)}"]
    return "\n".join(lines) + "\n"
