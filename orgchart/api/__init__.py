from orgchart.api.company import Brands, Departments, Roles, Stores
from orgchart.api.employees import Employees
from orgchart.api.settings import Company
from orgchart.api.targets import Budgets, KpiReadings, Kpis
from orgchart.api.tasks import Tasks
from orgchart.api.tokens import Tokens

routes = {
    "company": Company,
    "employees": Employees,
    "brands": Brands,
    "stores": Stores,
    "departments": Departments,
    "roles": Roles,
    "budgets": Budgets,
    "kpis": Kpis,
    "kpi-readings": KpiReadings,
    "tasks": Tasks,
    "tokens": Tokens,
}
