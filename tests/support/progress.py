"""Hand-worked rows for the views of both papers."""


def match(study, template, coverage, identity=None, unit="T1-D1", computed=False, **figures):
    """Add a template's figures on a unit, and return the columns that identify the pair."""
    ids = {"unit_id": study.unit(unit), "template_id": study.template(template)}
    figures |= {"coverage_pct": coverage, "seq_id_pct": identity}
    study.add("template_match", **ids, **figures, **study.origin(computed))
    return ids


def field(study, unit, **gdt_ts):
    """Give each named group its models' GDT_TS, in order. A name that starts with s is a server's."""
    for group, values in gdt_ts.items():
        study.group(group, is_server=group.startswith("s"))
        for number, value in enumerate(values, 1):
            study.score(unit, group, number, gdt_ts=value, rmsd=1 if value is None else None)
