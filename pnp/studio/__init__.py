"""The studio: one local web page over the jobs in `pnp.jobs.interactive`."""
