"""figmill.toml."""

from pydantic import BaseModel, ConfigDict, Field


class Section(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")


class ExtractionSettings(Section):
    dpi: int = Field(300, ge=72, le=1200, description="Resolution of the crops.")


class Limits(Section):
    file_megabytes: float = Field(500, gt=0, description="Size of one PDF.")
    pages: int = Field(2000, gt=0, description="Pages of one PDF.")
    megapixels: float = Field(200, gt=0, description="Size of one embedded image, or of one crop.")
    seconds: float = Field(600, gt=0, description="Time to extract one PDF.")
