"""Reading files of cases and writing their results. Not a public interface."""
