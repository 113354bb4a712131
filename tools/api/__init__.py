from tools.api.catalogue import Tools

routes = {"tools": Tools}
