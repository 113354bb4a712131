from orgchart.api.employees import Employees
from orgchart.api.targets import Kpis

routes = {"employees": Employees, "kpis": Kpis}
