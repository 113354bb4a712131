from audit.api.events import Events

routes = {"audit": Events}
