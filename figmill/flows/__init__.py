"""The order of stages. A stage loads, calls a step and stores."""
