actions:
  read: [read, extract, ocr, 읽어, 읽기, 추출, 판독]
terms:
  file: [file, scan, image, photo, picture, attachment, 파일, 스캔, 이미지, 사진, 첨부]
  contents: [field, text, content, 항목, 내용, 텍스트]
