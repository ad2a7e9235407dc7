"""Where things came from, and what was turned away."""

from sqlalchemy import Integer, String, UniqueConstraint

from caspdb.schema.tables.base import column, foreign_key, identity, table

source_file = table(
    "source_file",
    "A file, or a member of an archive, that something was loaded from.",
    identity("source_id"),
    foreign_key("experiment.experiment_id", "The experiment that it was loaded into."),
    column("kind", String, "What it was loaded as: models, scores, ..."),
    column("path", String, "Its path as given; archive:member for a member."),
    column("sha256", String, "The hash of its bytes, in hexadecimal."),
)

scoring_run = table(
    "scoring_run",
    "One way of computing some measures: a method at a version, with its parameters.",
    identity("run_id"),
    column("method", String, "The method: gdt, lddt, ..."),
    column("version", Integer, "The method's version. It rises whenever results would change."),
    column("parameters", String, "The options that affect results, as JSON."),
    UniqueConstraint("method", "version", "parameters"),
)

rejection = table(
    "rejection",
    "An input that could not be used. Loading the same path again clears its rows.",
    foreign_key("experiment.experiment_id", "The experiment that it was meant for."),
    column("kind", String, "What it was loaded as: models, scores, ..."),
    column("path", String, "Its path as given; archive:member for a member."),
    column("reason", String, "The cause, with the line if there is one, and the remedy."),
)

installed_view = table(
    "installed_view",
    "A view or macro that caspdb installed. An upgrade replaces these and leaves the user's own.",
    column("name", String, "Its name.", primary=True),
    column("kind", String, "view, macro or table macro."),
    column("version", Integer, "The version in its header."),
    column("text_hash", String, "A hash of its own text."),
    column("fingerprint", String, "A hash of its text and of all the views and macros that it reads."),
)
