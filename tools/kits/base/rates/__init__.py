"""Exchange rates: the company's own, a central bank's feed, and the bundled ECB history."""
