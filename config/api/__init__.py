"""What every REST route shares. The routes themselves are in each application's `api` package."""
