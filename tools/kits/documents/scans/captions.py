"""The fields of trade documents, and the captions that they are printed under."""

import re
from dataclasses import dataclass
from typing import Literal

from django.utils.functional import Promise
from django.utils.translation import gettext_lazy as _

Kind = Literal["text", "reference", "weight", "amount", "count", "date"]


@dataclass(frozen=True)
class Caption:
    field: str
    title: str | Promise
    kind: Kind
    wordings: str


CAPTIONS = [
    Caption(
        "bl_number",
        _("B/L number"),
        "reference",
        "b/l no|b/l number|bl no|bill of lading no|bill of lading number|선하증권 번호|提单号",
    ),
    Caption(
        "invoice_number",
        _("Invoice number"),
        "reference",
        "invoice no|invoice number|invoice #|송장 번호|인보이스 번호|청구서 번호|发票号|发票号码"
        "|เลขที่ใบแจ้งหนี้",
    ),
    Caption(
        "quote_number",
        _("Quote number"),
        "reference",
        "quote no|quotation no|quote number|quotation number|견적 번호|견적서 번호|报价单号",
    ),
    Caption(
        "order_number",
        _("Order number"),
        "reference",
        "order no|order number|po no|p/o no|po number|주문 번호|발주 번호|订单号",
    ),
    Caption(
        "date",
        _("Date"),
        "date",
        "date|date of issue|issue date|invoice date|일자|날짜|발행일|견적일|견적 일자|日期|วันที่",
    ),
    Caption(
        "shipper",
        _("Shipper"),
        "text",
        "shipper|shipper/exporter|exporter|consignor|송하인|수출자|托运人|发货人|ผู้ส่งสินค้า",
    ),
    Caption("consignee", _("Consignee"), "text", "consignee|consigned to|수하인|收货人|ผู้รับสินค้า"),
    Caption("notify_party", _("Notify party"), "text", "notify party|notify|통지처|通知人"),
    Caption("seller", _("Seller"), "text", "seller|supplier|vendor|공급자|卖方|ผู้ขาย"),
    Caption(
        "buyer",
        _("Buyer"),
        "text",
        "buyer|customer|bill to|sold to|공급받는 자|수신|고객|买方|ผู้ซื้อ|ลูกค้า",
    ),
    Caption(
        "vessel",
        _("Vessel"),
        "text",
        "vessel|ocean vessel|vessel/voyage|vessel/voyage no|선박명|선명|船名",
    ),
    Caption(
        "port_of_loading",
        _("Port of loading"),
        "text",
        "port of loading|loading port|pol|선적항|装货港|起运港|ท่าเรือต้นทาง",
    ),
    Caption(
        "port_of_discharge",
        _("Port of discharge"),
        "text",
        "port of discharge|discharge port|pod|양륙항|양하항|도착항|卸货港|目的港|ท่าเรือปลายทาง",
    ),
    Caption(
        "goods",
        _("Goods"),
        "text",
        "description of goods|description of packages and goods|goods|품명|货名|货物描述",
    ),
    Caption(
        "packages",
        _("Packages"),
        "count",
        "packages|no of packages|no of pkgs|number of packages|total packages|포장 수량|件数",
    ),
    Caption(
        "gross_weight_kg",
        _("Gross weight, kg"),
        "weight",
        "gross weight|total gross weight|gross wt|g.w|총중량|毛重|น้ำหนักรวม",
    ),
    Caption(
        "net_weight_kg",
        _("Net weight, kg"),
        "weight",
        "net weight|total net weight|net wt|n.w|순중량|净重|น้ำหนักสุทธิ",
    ),
    Caption(
        "total",
        _("Total"),
        "amount",
        "total|total amount|grand total|amount due|합계|합계 금액|총액|合计|总金额|รวมทั้งสิ้น|ยอดรวม",
    ),
    Caption(
        "payment_terms",
        _("Payment terms"),
        "text",
        "payment terms|terms of payment|결제 조건|付款条件|เงื่อนไขการชำระเงิน",
    ),
    # Known only so that they are never taken for the value of a neighbouring box.
    Caption(
        "",
        "",
        "text",
        "booking no|place of receipt|place of delivery|final destination|pre-carriage by|voyage no"
        "|container no|seal no|marks and numbers|measurement|freight|place of issue|export"
        " references|forwarding agent|bill of lading|due date|subtotal|컨테이너 번호|集装箱号",
    ),
]


def _pattern(wording: str) -> re.Pattern[str]:
    """Spaces and full stops are optional; a note in brackets and a colon may follow."""
    letters = r"[\s.]*".join(re.escape(letter) for letter in wording if letter not in " .")
    ending = r"(?![^\W\d])\.?\s*(?P<note>\([^)]*\))?\s*(?P<colon>[:：])?\s*"
    return re.compile(rf"\W{{0,2}}(?:\(?\d{{1,2}}[.)]\s*)?{letters}{ending}", re.IGNORECASE)


_PATTERNS = [(_pattern(w), caption) for caption in CAPTIONS for w in caption.wordings.split("|")]


def caption_of(text: str) -> tuple[Caption, re.Match[str]] | None:
    """The longest caption that the text starts with."""
    found = [(caption, match) for pattern, caption in _PATTERNS if (match := pattern.match(text))]
    return max(found, key=lambda pair: pair[1].end(), default=None)
