"""One module for each job, wiring the stages to a family. Private: use the names in `pnp`."""
