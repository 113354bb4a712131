description: Say which certificates a product needs to enter a country, or a customer's country.
understood:
  en: "Certificates that {product} needs[ in {country}][ for {customer}]"
  ko: "{product}[ {country}][ {customer}] 수출에 필요한 인증"
examples:
  en:
    - "Certificates for {product} in {country}"
    - "What certificates does {product} need for {country}?"
    - "Do we need a certificate to export {product} to {country}?"
    - "Check the certificates required to export {product} to {customer}"
  ko:
    - "{product} {country} 인증"
    - "{product} {country} 수출에 필요한 인증 알려줘"
    - "{country}에 {product} 수출할 때 인증 필요해?"
    - "{customer}에 {product} 수출 인증 확인해줘"
slots:
  product:
    type: product
    ask: {en: "Which product?", ko: "어느 품목인가요?"}
  country: {type: country}
  customer: {type: partner}
steps:
  - tool: check_certificates
    args: {product: "{product}", country: "{country}", partner: "{customer}"}
