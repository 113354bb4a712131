"""Outside systems as tools, from definitions that a company's admin writes."""
