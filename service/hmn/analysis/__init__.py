"""A whole case: sections, defendants, circumstances, the citation line and the audit."""
