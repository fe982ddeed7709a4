"""Three invented papers. No experiment was done, and nothing in them is a finding."""

from dataclasses import dataclass

import numpy as np

from examples.drawings import Axis, Drawing, Series, X, micrograph, panels, peaks, plot


@dataclass(frozen=True)
class Figure:
    drawing: Drawing
    caption: str
    # The paragraph that cites it; {} stands for its number.
    discussion: str
    height: float = 170


@dataclass(frozen=True)
class Paper:
    name: str
    title: str
    figures: list[Figure]


FEW = np.linspace(0, 1, 12)
SIGNAL = Axis("Intensity (a.u.)", 0, 100)

FILMS = Paper(
    "oxide-films",
    "Grain growth in imaginary oxide films",
    [
        Figure(
            plot(
                Axis("2 theta (degrees)", 20, 80),
                SIGNAL,
                Series(peaks((0.1, 0.85), (0.3, 0.3), (0.47, 0.45), (0.58, 0.25), (0.72, 0.2), width=0.004)),
            ),
            "XRD pattern of the oxide film after two hours of annealing in air.",
            "The annealed film is crystalline, as Figure {} shows, and no second phase can be seen.",
        ),
        Figure(
            micrograph(34, "500 nm", holes=3),
            "Top surface of the thickest film. Red circles mark the pinholes left by trapped solvent.",
            "Pinholes are rare, and those in Figure {} lie several grains apart from each other.",
        ),
        Figure(
            plot(
                Axis("Annealing time (h)", 0, 12),
                Axis("Grain size (nm)", 0, 200),
                Series(0.1 + 0.6 * FEW**0.5, "blue", "circles", "air"),
                Series(0.1 + 0.3 * FEW**0.5, "red", "triangles", "argon"),
            ),
            "Grain size against annealing time in air (circles) and in argon (triangles).",
            "Grains grow with the square root of time (Figure {}), and about twice as fast in air.",
        ),
        Figure(
            panels(
                plot(
                    Axis("Thickness (nm)", 0, 400), Axis("Hardness (GPa)", 0, 12), Series(0.2 + 0.6 * X**0.5)
                ),
                plot(Axis("Thickness (nm)", 0, 400), Axis("Stress (MPa)", 0, 800), Series(0.9 - 0.7 * X)),
                plot(Axis("Thickness (nm)", 0, 400), Axis("Density (g/mL)", 0, 6), Series(0.7 + 0.1 * X)),
                plot(
                    Axis("Thickness (nm)", 0, 400), Axis("Resistance (ohm)", 0, 80), Series(0.9 / (1 + 8 * X))
                ),
            ),
            "Properties as the films thicken: (a) indentation hardness, (b) residual stress, "
            "(c) bulk density and (d) sheet resistance.",
            "Thick films are harder and carry less stress (Figure {}a, b) at much the same density.",
            height=270,
        ),
    ],
)

LAKE = Paper(
    "lake-seasons",
    "The seasons of a lake that does not exist",
    [
        Figure(
            plot(
                Axis("Day of the year", 0, 360),
                Axis("Temperature (°C)", 0, 28),
                Series(0.15 + 0.65 * np.sin(np.pi * X) ** 2, "red"),
                Series(0.15 + 0.1 * np.sin(np.pi * X) ** 2, "blue"),
            ),
            "Water temperature through one year at the surface (red line) and at the bed (blue line).",
            "The lake is layered from spring to autumn, when the two records in Figure {} part.",
        ),
        Figure(
            plot(
                Axis("Body length (cm)", 0, 48),
                Axis("Number of perch", 0, 80),
                Series([0.05, 0.3, 0.75, 0.5, 0.25, 0.3, 0.45, 0.35, 0.2, 0.1, 0.05, 0.02], "grey", "bars"),
            ),
            "Histogram of the body lengths of all perch netted during the autumn survey.",
            "Two year classes of perch stand out in Figure {}, the younger being the more numerous.",
        ),
        Figure(
            plot(
                Axis("Depth (m)", 0, 24),
                Axis("Oxygen (mg/L)", 0, 12),
                Series(0.1 + 0.7 / (1 + np.exp(16 * (X - 0.45))), "green"),
                Series(np.full_like(X, 0.25), style="dashed"),
            ),
            "Dissolved oxygen by depth in August (green curve). The dashed line is the limit for fish.",
            "Below twelve metres there is too little oxygen for fish in late summer (Fig. {}).",
        ),
        Figure(
            plot(
                Axis("Phosphorus (mg/L)", 0, 2),
                Axis("Algal cells per mL", 0, 900),
                Series(0.1 + 0.8 * FEW**2, "black", "circles"),
            ),
            "Abundance of algae as a function of phosphorus in twelve sheltered bays.",
            "Bays rich in phosphorus hold far more algae, and Figure {} suggests that the rise steepens.",
        ),
    ],
)

CELLS = Paper(
    "battery-cells",
    "Ageing of make-believe battery cells",
    [
        Figure(
            plot(
                Axis("Z' (ohm)", 0, 200),
                Axis("-Z'' (ohm)", 0, 100),
                Series(np.sqrt(np.clip(0.09 - (X - 0.32) ** 2, 0, 1)) * 2 + np.clip(X - 0.62, 0, 1) * 2),
            ),
            "Nyquist plot of a freshly assembled coin cell held at room temperature.",
            "A fresh cell gives one arc and a diffusion tail, which are both visible in Figure {}.",
        ),
        Figure(
            plot(
                Axis("Cycle number", 0, 800),
                Axis("Capacity (mAh/g)", 0, 200),
                Series(0.75 - 0.1 * X, "blue", name="coated"),
                Series(0.75 - 0.55 * X**2, "black", name="uncoated"),
            ),
            "Capacity over 800 cycles for coated (blue) and uncoated (black) cathodes.",
            "The coating slows the loss of capacity, most of all after the four hundredth cycle (Figure {}).",
        ),
        Figure(
            panels(micrograph(18, "200 nm"), micrograph(60, "200 nm")),
            "SEM images of the cathode powder (a) before and (b) after sintering overnight.",
            "Sintering triples the size of the particles; compare the two halves of Figure {}.",
        ),
        Figure(
            plot(
                Axis("Raman shift (1/cm)", 1000, 2000),
                SIGNAL,
                Series(peaks((0.35, 0.6), (0.59, 0.8), width=0.035)),
            ),
            "Raman spectrum of the carbon layer that covers each particle.",
            "The two broad bands in Figure {} are those of a disordered carbon.",
        ),
    ],
)

PAPERS = [FILMS, LAKE, CELLS]
