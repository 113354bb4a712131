"""Single sign-on with the installation's OpenID Connect provider."""
